package bots

import (
	"cmp"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

const (
	easyTopSpeed = 2   // cells a move, along either axis
	easyLapses   = 0.1 // share of moves in which any safe one will do
)

// Easy is a driver to practise against: it keeps to a low speed, its mind
// wanders, and it sees the other car only where that stands now.
type Easy struct {
	guide  *Guide
	random *rand.Rand
}

// NewSlowGuide returns the guide that Easy follows.
func NewSlowGuide(motions *track.Motions) *Guide { return newGuide(motions, easyTopSpeed) }

// NewEasy returns a driver for one race. The seed decides its lapses.
func NewEasy(slow *Guide, seed uint64) *Easy {
	return &Easy{slow, rand.New(rand.NewSource(seed))}
}

// Move returns a cell of the line, or an acceleration.
func (e *Easy) Move(view rules.View) track.Vec {
	lapse := e.random.Float64() < easyLapses
	return choose(e.guide.options(view), e.random,
		func(car rules.Car) prospect { return prospect{car: car, clear: e.guide.Finish(car)} },
		func(a, b prospect) int {
			safer := cmp.Or(a.compareSafety(b), cmp.Compare(a.car.Damage, b.car.Damage),
				cmp.Compare(a.clear.Damage, b.clear.Damage))
			if lapse {
				return safer
			}
			return cmp.Or(safer, cmp.Compare(a.clear.Moves, b.clear.Moves))
		})
}
