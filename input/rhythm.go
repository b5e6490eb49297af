package input

import "time"

// How a terminal's repeats are told from a finger's taps, when it does not say.
const (
	oarRepeatGap     = 120 * time.Millisecond
	turnRepeatGap    = 60 * time.Millisecond // most systems repeat every 30 to 40 ms
	slowRepeatGap    = 95 * time.Millisecond // macOS is slower,
	slowRepeatStreak = 4                     // but no finger keeps that pace up

	// The first repeat comes up to firstRepeatGap after the press, and looks like
	// a tap until the second follows. That takes at most secondRepeatTicks.
	firstRepeatGap    = time.Second
	secondRepeatTicks = 7
)

// rhythm is how a key has been arriving lately.
type rhythm struct {
	last   time.Time
	streak int // gaps in a row below slowRepeatGap
}

func (r *rhythm) beat(at time.Time) (gap time.Duration) {
	gap, r.last = at.Sub(r.last), at
	r.streak++
	if gap >= slowRepeatGap {
		r.streak = 0
	}
	return gap
}

// timer counts the ticks until something happens. The zero timer is off.
type timer int

// due counts a tick, and reports whether that was its last.
func (t *timer) due() bool {
	if *t == 0 {
		return false
	}
	*t--
	return *t == 0
}
