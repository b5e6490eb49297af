package screen

import "time"

// Clock tells the time.
type Clock interface {
	Now() time.Time
	After(wait time.Duration) <-chan time.Time
}

// WallClock is the real time.
type WallClock struct{}

// Now implements Clock.
func (WallClock) Now() time.Time { return time.Now() }

// After implements Clock.
func (WallClock) After(wait time.Duration) <-chan time.Time { return time.After(wait) }

// maxCatchUp is how far a game may fall behind the clock. The rest is let go:
// after a stall, a burst of steps would row boats onto reefs.
const maxCatchUp = 250 * time.Millisecond

// Pacer deals out a game's steps at the pace of a clock, however often or
// seldom pictures are drawn.
type Pacer struct {
	clock      Clock
	stepTime   time.Duration
	dealtUntil time.Time
}

// NewPacer returns a pacer whose first step is due one stepTime from now.
func NewPacer(clock Clock, stepTime time.Duration) *Pacer {
	return &Pacer{clock: clock, stepTime: stepTime, dealtUntil: clock.Now()}
}

// Restart forgets the time that has gone by, as after a pause.
func (p *Pacer) Restart() { p.dealtUntil = p.clock.Now() }

// RestartAt counts the steps from some moment.
func (p *Pacer) RestartAt(start time.Time) { p.dealtUntil = start }

// Run calls step for every step that is due, and reports whether any was. It
// gives up early on a game too large for the processor, so that keys are heard.
func (p *Pacer) Run(step func()) (stepped bool) {
	now := p.clock.Now()
	if now.Sub(p.dealtUntil) > maxCatchUp+p.stepTime {
		p.dealtUntil = now.Add(-maxCatchUp - p.stepTime)
	}
	for now.Sub(p.dealtUntil) >= p.stepTime && p.clock.Now().Sub(now) < maxCatchUp {
		step()
		p.dealtUntil = p.dealtUntil.Add(p.stepTime)
		stepped = true
	}
	return stepped
}

// Due returns when so many more steps will be due.
func (p *Pacer) Due(steps int) time.Time {
	return p.dealtUntil.Add(time.Duration(steps) * p.stepTime)
}
