package bots

import (
	"cmp"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

// prospect is what a move promises.
type prospect struct {
	car      rules.Car // after the move
	clear    Finish    // if the opponent keeps out of the way
	blocked  Finish    // if the opponent's next move is the worst for this car
	opponent Finish    // the best that the opponent is left with
}

// compareSafety puts first a car that can finish. Failing that, it had best
// stay on the road and brake.
func (p prospect) compareSafety(q prospect) int {
	if p.clear.Possible() || q.clear.Possible() {
		return trueFirst(p.clear.Possible(), q.clear.Possible())
	}
	return cmp.Or(cmp.Compare(p.car.Damage, q.car.Damage), cmp.Compare(p.car.Velocity.Size(), q.car.Velocity.Size()))
}

// choose returns the move whose prospect comes first, by lot among equals.
func choose(
	options []option, random *rand.Rand, foresee func(rules.Car) prospect, compare func(a, b prospect) int,
) track.Vec {
	random.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	move, best := options[0].move, foresee(options[0].car)
	for _, o := range options[1:] {
		if p := foresee(o.car); compare(p, best) < 0 {
			move, best = o.move, p
		}
	}
	return move
}

// trueFirst is a comparison that puts true before false.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	default:
		return 1
	}
}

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
		func(car rules.Car) prospect { return h.foresee(car, view.Opponent) },
		func(a, b prospect) int {
			return cmp.Or(
				a.compareSafety(b),
				trueFirst(a.blocked.Possible(), b.blocked.Possible()),
				a.clear.compare(b.clear),
				a.blocked.compare(b.blocked),
				b.opponent.compare(a.opponent),
			)
		})
}

// foresee tries each of the opponent's answers to a move that leaves car.
func (h *Hard) foresee(car, opponent rules.Car) prospect {
	p := prospect{car: car, clear: h.guide.Finish(car), opponent: Finish{Moves: never}}
	p.blocked = p.clear
	if opponent.Status != rules.Racing {
		return p
	}
	for _, answer := range h.guide.options(rules.View{You: opponent, Opponent: car}) {
		p.opponent = better(p.opponent, h.guide.Finish(answer.car))
		if car.Status != rules.Racing {
			continue
		}
		if left := h.bestAround(car, answer.car); left.compare(p.blocked) > 0 {
			p.blocked = left
		}
	}
	return p
}

// bestAround returns the car's best Finish if its next move must avoid the opponent.
func (h *Hard) bestAround(car, opponent rules.Car) Finish {
	best := Finish{Moves: never}
	for _, acceleration := range track.Steps() {
		best = better(best, h.guide.Finish(car.After(acceleration, h.guide.track, opponent)))
	}
	if best.Possible() {
		best.Moves++
	}
	return best
}
