package ui

import (
	"time"

	"github.com/castaways/castaways/sim"
)

const (
	tickTime = time.Second / sim.TicksPerSecond

	// maxCatchUp is how far a sea may fall behind the wall clock. The rest is
	// let go: after a stall, a burst of ticks would row boats onto reefs.
	maxCatchUp = 250 * time.Millisecond
)

// Clock deals out the ticks of a sea at the pace of the wall clock, however
// often or seldom frames are drawn.
type Clock struct{ dealtUntil time.Time }

// Restart forgets the time that has gone by, as after a pause.
func (c *Clock) Restart() { c.dealtUntil = time.Now() }

// Run calls step for every tick that is due, and reports whether any was. It
// gives up early on a sea too large for the processor, so that keys are heard.
func (c *Clock) Run(step func()) (stepped bool) {
	now := time.Now()
	if now.Sub(c.dealtUntil) > maxCatchUp {
		c.dealtUntil = now.Add(-maxCatchUp)
	}
	for now.Sub(c.dealtUntil) >= tickTime && time.Since(now) < maxCatchUp {
		step()
		c.dealtUntil, stepped = c.dealtUntil.Add(tickTime), true
	}
	return stepped
}

// After fires once so many more ticks are due.
func (c *Clock) After(ticks sim.Tick) <-chan time.Time {
	return time.After(time.Until(c.dealtUntil.Add(time.Duration(ticks) * tickTime)))
}
