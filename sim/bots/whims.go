package bots

import (
	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/sim"
)

// meanWakingSeconds is how long a sleepy bot stays awake between two naps.
const meanWakingSeconds = 10

// whims are the habits that take a bot off its work for a while.
type whims struct {
	napStarts, napEnds sim.Tick
	lapEnds            sim.Tick
	wasUnloading       bool
}

// indulge returns the wish, unless a whim has the upper hand.
func (w *whims) indulge(s situation, wish order, chance *rand.Rand) (_ order, indulging bool) {
	if s.skill.napSeconds > 0 && s.Tick >= w.napEnds {
		w.napStarts = s.Tick + sim.Ticks(meanWakingSeconds*2*chance.Float64())
		w.napEnds = w.napStarts + sim.Ticks(s.skill.napSeconds*2*chance.Float64())
	}
	if s.skill.showsOff && w.wasUnloading && s.boat.Aboard == 0 {
		w.lapEnds = s.Tick + sim.Ticks(s.Rules.Boat.TurnSeconds)*sim.Headings
	}
	w.wasUnloading = s.boat.State == sim.Unloading
	switch {
	case w.napStarts <= s.Tick && s.Tick < w.napEnds:
		return order{s.boat.Heading, sim.Rest}, true
	case s.Tick < w.lapEnds:
		return order{(s.boat.Heading + halfCircle) % sim.Headings, sim.Rest}, true
	}
	return wish, false
}
