package process

import (
	"sync"
	"time"
)

// oversleep is how late a timer must fire to show that the arena itself was
// stopped, as by Ctrl-Z. No player should lose a match for that.
const oversleep = 250 * time.Millisecond

// watchdog calls onExpiry if it stays armed for too long. Unlike a deadline on a
// pipe, it works on every system.
type watchdog struct {
	onExpiry func()

	mutex   sync.Mutex
	timer   *time.Timer
	limit   time.Duration
	due     time.Time // zero while disarmed
	expired bool
}

func (w *watchdog) arm(limit time.Duration) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.limit, w.due = limit, time.Now().Add(limit)
	if w.timer == nil {
		w.timer = time.AfterFunc(limit, w.wake)
	}
	w.timer.Reset(limit)
}

// disarm reports whether it came too late.
func (w *watchdog) disarm() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.due = time.Time{}
	w.timer.Stop()
	return w.expired
}

func (w *watchdog) hasExpired() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.expired
}

func (w *watchdog) wake() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	switch overdue := time.Since(w.due); {
	case w.due.IsZero() || overdue < 0: // the answer came just in time
	case overdue > oversleep: // start the clock again
		w.due = time.Now().Add(w.limit)
		w.timer.Reset(w.limit)
	default:
		w.expired = true
		w.onExpiry()
	}
}
