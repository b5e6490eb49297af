// Package bots holds the race's built-in players and the search that finds
// the shortest lap.
package bots

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

// Guide knows the shortest way to the finish from anywhere on a track. It searches when
// first asked, once for any number of races and goroutines.
type Guide struct {
	track *track.Track
	plans [track.Quadrants]func() *plan // by the quadrant that a car starts in
}

// NewGuide returns a guide to the fastest laps there are.
func NewGuide(motions *track.Motions) *Guide {
	return newGuide(motions, track.MaxReach)
}

func newGuide(motions *track.Motions, topSpeed int) *Guide {
	g := &Guide{track: motions.Track}
	for home := range track.Quadrant(track.Quadrants) {
		g.plans[home] = sync.OnceValue(func() *plan { return newPlan(motions, home, topSpeed) })
	}
	return g
}

// Finish returns the best that a car can still do, alone on the track.
func (g *Guide) Finish(car rules.Car) Finish {
	if !car.OnTrack() {
		return Finish{Moves: never}
	}
	return g.plans[car.Start.Quadrant()]().finish(car)
}

// ShortestLap returns the best Finish from any cell of the line.
func (g *Guide) ShortestLap() Finish {
	best := Finish{Moves: never}
	for _, start := range g.track.Line {
		best = better(best, g.Finish(rules.Placed(start)))
	}
	return best
}

// option is a legal move and the car that it leaves.
type option struct {
	move track.Vec
	car  rules.Car
}

// options lists the legal moves of view.You.
func (g *Guide) options(view rules.View) []option {
	steps := track.Steps()
	options := make([]option, 0, len(steps))
	if view.You.Status == rules.Waiting {
		for _, start := range g.track.Line {
			if start != view.Opponent.Position {
				options = append(options, option{start, rules.Placed(start)})
			}
		}
		return options
	}
	for _, acceleration := range steps {
		options = append(options, option{acceleration, view.You.After(acceleration, g.track, view.Opponent)})
	}
	return options
}

// Finish is the best end that a car can still reach if nothing gets in its way.
type Finish struct {
	Moves  uint16 // from now
	Damage uint8  // by then
	Depth  uint8  // past the line
}

// never is the Moves of a car that cannot finish.
const never = math.MaxUint16

// Possible reports whether the car can finish at all, whatever the move limit.
func (f Finish) Possible() bool { return f.Moves != never }

// compare puts the finish that wins a race first.
func (f Finish) compare(g Finish) int {
	return cmp.Or(cmp.Compare(f.Moves, g.Moves), cmp.Compare(f.Damage, g.Damage), cmp.Compare(g.Depth, f.Depth))
}

func better(f, g Finish) Finish {
	if g.compare(f) < 0 {
		return g
	}
	return f
}

// state is what a car's future depends on.
type state struct {
	track.Motion
	quadrants, damage int
}

// lowestQuadrants lets a plan back over the line for a run-up, short of a whole lap.
const lowestQuadrants = 1 - track.Quadrants

// plan knows the best Finish from every state, for cars that start in one
// quadrant. So a car that is pushed off its course needs no new search.
type plan struct {
	motions  *track.Motions
	topSpeed int // cells a move, along either axis

	// Finishes by damage and motion, for cars ahead of the start and behind it.
	// They are zero where the search never came by.
	ahead, behind [rules.SevereDamage][]Finish

	found []reached // during the search: states whose past is not yet traced
}

// reached is a state that the search has come to, and the best end from it.
type reached struct {
	state
	finish Finish
}

// newPlan searches breadth first, backwards from the finish. The first way
// found to a state is its shortest. The search also starts in the order of the
// tie-breaks and keeps that order, so the first way is the best of the shortest.
func newPlan(motions *track.Motions, home track.Quadrant, topSpeed int) *plan {
	p := &plan{motions: motions, topSpeed: topSpeed}
	for damage := range rules.SevereDamage {
		p.ahead[damage], p.behind[damage] = make([]Finish, motions.Len()), make([]Finish, motions.Len())
	}
	p.found = p.finalStates(home)

	var frontier []reached
	for len(p.found) > 0 && p.found[0].finish.Moves < track.MaxLimit {
		frontier, p.found = p.found, frontier[:0]
		for _, r := range frontier {
			r.finish.Moves++
			p.undoMove(r.state, r.finish)
			p.undoDamage(r.state, r.finish)
		}
	}
	p.found = nil
	return p
}

// finalStates lists every way to stand past the line, the best first.
func (p *plan) finalStates(home track.Quadrant) []reached {
	var final []reached
	for _, cell := range p.motions.Road {
		if cell.Quadrant() != home {
			continue
		}
		for velocity := range p.motions.At(cell).Velocities.All() {
			if !velocity.Within(p.topSpeed) || track.Progress(cell.Sub(velocity), cell) != 1 {
				continue
			}
			for damage := range rules.SevereDamage {
				arrived := state{track.Motion{Position: cell, Velocity: velocity}, track.Quadrants, damage}
				final = append(final, reached{arrived, Finish{Damage: uint8(damage), Depth: uint8(cell.Depth())}})
			}
		}
	}
	slices.SortFunc(final, func(a, b reached) int { return a.finish.compare(b.finish) })
	return final
}

// undoMove finds the states from which an ordinary move leads to s.
func (p *plan) undoMove(s state, finish Finish) {
	from := s.Position.Sub(s.Velocity)
	if p.motions.Surface(from) != track.Road {
		return
	}
	progress := track.Progress(from, s.Position)
	quadrants := s.quadrants - progress
	if progress == track.Opposite || quadrants < lowestQuadrants || quadrants == track.Quadrants {
		return
	}
	cell, layer := p.motions.At(from), p.layer(quadrants, s.damage)
	for _, acceleration := range track.Steps() {
		velocity := s.Velocity.Sub(acceleration)
		if n, ok := cell.Number(velocity); ok && layer[n].Moves == 0 && velocity.Within(p.topSpeed) {
			layer[n] = finish
			before := state{track.Motion{Position: from, Velocity: velocity}, quadrants, s.damage}
			p.found = append(p.found, reached{before, finish})
		}
	}
}

// undoDamage finds the states from which a brush with the verge leads to s.
// It stops a car dead, so a lap can be the shorter for it.
func (p *plan) undoDamage(s state, finish Finish) {
	if s.damage != rules.LightDamage || s.Velocity != (track.Vec{}) {
		return
	}
	cell, layer := p.motions.At(s.Position), p.layer(s.quadrants, 0)
	for velocity := range cell.Velocities.All() {
		n, _ := cell.Number(velocity)
		if layer[n].Moves == 0 && velocity.Within(p.topSpeed) && p.nearVerge(s.Position.Add(velocity)) {
			layer[n] = finish
			before := state{track.Motion{Position: s.Position, Velocity: velocity}, s.quadrants, 0}
			p.found = append(p.found, reached{before, finish})
		}
	}
}

// nearVerge reports whether a car that would coast to a cell can steer onto the verge.
func (p *plan) nearVerge(cell track.Vec) bool {
	for _, acceleration := range track.Steps() {
		if p.motions.Surface(cell.Add(acceleration)) == track.Verge {
			return true
		}
	}
	return false
}

// layer returns the finishes, by motion, of the states with a count and a damage.
// A cell lies in one quadrant, so the count adds only whether it is below zero.
func (p *plan) layer(quadrants, damage int) []Finish {
	if quadrants < 0 {
		return p.behind[damage]
	}
	return p.ahead[damage]
}

// finish returns the best that a car can do from where it is.
func (p *plan) finish(car rules.Car) Finish {
	if car.Status == rules.Finished {
		return Finish{Damage: uint8(car.Damage), Depth: uint8(car.Position.Depth())}
	}
	layer := p.layer(car.Quadrants, car.Damage)
	n, ok := p.motions.At(car.Position).Number(car.Velocity)
	if ok && layer[n].Moves > 0 && car.Quadrants >= lowestQuadrants {
		return layer[n]
	}
	return Finish{Moves: never}
}
