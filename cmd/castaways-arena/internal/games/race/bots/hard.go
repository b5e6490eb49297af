package bots

import (
	"cmp"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

// Hard drives the shortest lap that the other car leaves it. Of equally short
// ways it takes the one that is hardest to block, and then the one that blocks
// most. It leaves the shortest only where a block would end its race.
type Hard struct {
	guide  *Guide
	random *rand.Rand
}

// NewHard returns a driver for one race. The seed settles exact ties.
func NewHard(guide *Guide, seed uint64) *Hard {
	return &Hard{guide, rand.New(rand.NewSource(seed))}
}

// Move returns a cell of the line, or an acceleration.
func (h *Hard) Move(view rules.View) track.Vec {
	return choose(h.guide.options(view), h.random,
		func(car rules.Car) prospect { return h.foresee(car, view.Rival) },
		func(a, b prospect) int {
			return cmp.Or(
				a.compareSafety(b),
				trueFirst(a.blocked.Possible(), b.blocked.Possible()),
				a.clear.compare(b.clear),
				a.blocked.compare(b.blocked),
				b.rival.compare(a.rival),
			)
		})
}

// foresee tries each of the rival's answers to a move that leaves car.
func (h *Hard) foresee(car, rival rules.Car) prospect {
	p := prospect{car: car, clear: h.guide.Finish(car), rival: Finish{Moves: never}}
	p.blocked = p.clear
	if rival.Status != rules.Racing {
		return p
	}
	for _, answer := range h.guide.options(rules.View{You: rival, Rival: car}) {
		p.rival = better(p.rival, h.guide.Finish(answer.car))
		if car.Status != rules.Racing {
			continue
		}
		if left := h.bestAround(car, answer.car); left.compare(p.blocked) > 0 {
			p.blocked = left
		}
	}
	return p
}

// bestAround returns the car's best Finish if its next move must avoid the rival.
func (h *Hard) bestAround(car, rival rules.Car) Finish {
	best := Finish{Moves: never}
	for _, acceleration := range track.Steps() {
		best = better(best, h.guide.Finish(car.After(acceleration, h.guide.track, rival)))
	}
	if best.Possible() {
		best.Moves++
	}
	return best
}
