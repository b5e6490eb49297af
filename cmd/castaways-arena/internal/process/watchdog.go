package process

import (
	"sync"
	"time"
)

// A watchdog counts time in slices. One that takes far too long shows that the
// arena itself was stopped, as by Ctrl-Z, and no player should pay for that.
const (
	longestSlice = 50 * time.Millisecond
	fewestSlices = 10 // in a limit
	oversleep    = 25 * time.Millisecond
)

// watchdog calls onExpiry if it stays armed for too long. Unlike a deadline on a
// pipe, it works on every system.
type watchdog struct {
	onExpiry func()

	mutex   sync.Mutex
	timer   *time.Timer
	slice   time.Duration
	left    time.Duration
	since   time.Time // the start of this slice; zero while disarmed
	expired bool
}

// arm starts the clock. A limit of zero is none.
func (w *watchdog) arm(limit time.Duration) {
	if limit == 0 {
		return
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.slice, w.left, w.since = min(limit/fewestSlices, longestSlice), limit, time.Now()
	if w.timer == nil {
		w.timer = time.AfterFunc(w.slice, w.wake)
	}
	w.timer.Reset(w.slice)
}

// disarm reports whether it came too late.
func (w *watchdog) disarm() bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.since = time.Time{}
	if w.timer != nil {
		w.timer.Stop()
	}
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
	if w.since.IsZero() { // the answer came just in time
		return
	}
	if w.count(time.Since(w.since)) {
		w.expired = true
		w.onExpiry()
		return
	}
	w.since = time.Now()
	if w.left > 0 {
		w.timer.Reset(min(w.slice, w.left))
	} else {
		w.timer.Reset(w.slice)
	}
}

// count takes a slice from the time that is left, and reports whether that is up.
func (w *watchdog) count(elapsed time.Duration) (expired bool) {
	if elapsed <= w.slice+oversleep {
		w.left -= elapsed
		return w.left <= 0
	}
	// The answer may be waiting in the pipe, so a stop never takes the last slice.
	expired = w.left <= 0
	w.left -= w.slice
	return expired
}
