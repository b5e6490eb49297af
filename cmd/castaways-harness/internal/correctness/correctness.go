// Package correctness compares the simulation with closed forms: of single
// collisions, of the Markov chain, of a gas of discs and of the open sea.
package correctness

import (
	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

const method = `Here the simulation meets problems whose answers are known from theory. Where chance plays a part, "give
or take" is the most by which luck could move a correct result: a correct program fails this report less than once
in a million runs. 1e-12 means 0.000000000001.`

// What each group of checks shows.
const (
	aboutCollisions = `Discs bounce as worked out by hand, at any speed and mass, and keep their momentum and energy
but for rounding. A pair such as (3,0) is a disc's velocity afterwards, to the east and to the south.`
	aboutGases = `Discs shut in a box settle into the speeds and the rate of collisions that physics predicts for a
gas, so a great many collisions in a row are right too.`
	aboutChain = `A passenger keeps its direction 65% of the time and takes each other one 5% of the time, and its
wandering follows from that. A run is the time on one course, and autocorrelation how much of a direction is left
later. A misfit (chi-square) adds up how far a table of counts is from the ideal one; luck alone stays under the limit.`
	aboutSea = `The whole sea obeys its settings: the chain, the speeds and the rate of arrivals can all be found in it
again. The speed that one observes is below the one generated, because fast passengers leave sooner.`
)

// code is what is on trial. The tests put faulty code in its place.
type code struct {
	next   func(current markov.Direction, draw float64) markov.Direction
	newBox func(size physics.Vec, bodies int) box
	newSea func(sim.Rules, uint64) (*sim.World, error)
}

// box is the part of a physics.World that the checks use.
type box interface {
	Add(physics.Body) physics.ID
	Motion(physics.ID) (position, velocity physics.Vec)
	Step(touch func(physics.Contact))
}

const stepSeconds = 1.0 / sim.TicksPerSecond

func realCode() code {
	return code{
		next:   markov.Next,
		newBox: func(size physics.Vec, bodies int) box { return physics.NewWorld(size, stepSeconds, bodies) },
		newSea: func(rules sim.Rules, seed uint64) (*sim.World, error) {
			return sim.Start(sim.Setup{Rules: rules, Seed: seed})
		},
	}
}

// Suite returns the correctness checks.
func Suite() check.Suite { return realCode().suite() }

func (c code) suite() check.Suite {
	return check.Suite{
		Name:   "correctness",
		Method: method,
		Checks: []check.Check{
			{Name: "staged", About: aboutCollisions, Run: c.checkStaged},
			{Name: "pairs", About: aboutCollisions, Run: c.checkPairs},
			{Name: "energy", About: aboutCollisions, Run: c.checkEnergy},
			{Name: "gas", About: aboutGases, Jobs: slowBoxes, Run: c.checkSlowGas},
			{Name: "fast-gas", About: aboutGases, Jobs: fastBoxes, Run: c.checkFastGas},
			{Name: "mixture", About: aboutGases, Jobs: mixedBoxes, Run: c.checkMixture},
			{Name: "chain", About: aboutChain, Run: c.checkChain},
			{Name: "drift", About: aboutSea, Run: c.checkDrift},
			{Name: "arrivals", About: aboutSea, Jobs: arrivalSeas, Run: c.checkArrivals},
			{Name: "open-sea", About: aboutSea, Jobs: openSeas, Run: c.checkOpenSea},
		},
	}
}
