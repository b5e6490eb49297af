package sim

import (
	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
)

// maxMissesInARow ends a tick's search for room on a crowded shore.
const maxMissesInARow = 16

// clearance keeps whatever is placed just clear of the edges and of other bodies.
const clearance = 1e-6

// admitArrivals brings in newcomers, and the replacements of those who left.
func (w *World) admitArrivals() {
	rules := &w.rules.Passengers
	pairs := max(float64(len(w.boats))/2, 1) // more boats need more people
	newcomers := w.chance.arrivals.count(rules.ArrivalsPerSecond * pairs / TicksPerSecond)
	newcomers = min(newcomers, max(rules.Maximum-w.population(), 0))
	w.tally.Arrivals += newcomers
	w.expected += newcomers

	for misses := 0; w.expected > 0 && misses < maxMissesInARow; {
		position, inward := w.pointOnEdge()
		if w.space.Overlaps(position, rules.Radius+clearance) {
			misses++
			continue
		}
		p := w.newPerson()
		direction := inward.Turned(w.chance.arrivals.below(3) - 1)
		w.addSwimmer(swimmer{person: p}, position, p.velocity(direction))
		w.expected--
		misses = 0
	}
}

// population counts those aboard too, so that no spill can exceed the maximum.
func (w *World) population() int {
	people := w.atSea + w.expected + len(w.overboard)
	for i := range w.boats {
		people += len(w.boats[i].aboard)
	}
	return people
}

// pointOnEdge draws a point uniformly along the perimeter.
func (w *World) pointOnEdge() (position physics.Vec, inward markov.Direction) {
	size := w.rules.Sea.Size()
	farSide := w.chance.arrivals.below(2) == 1
	along := w.chance.arrivals.between(0, size.X+size.Y)
	switch {
	case along < size.X && farSide:
		return physics.Vec{X: along, Y: size.Y - clearance}, markov.North
	case along < size.X:
		return physics.Vec{X: along, Y: clearance}, markov.South
	case farSide:
		return physics.Vec{X: size.X - clearance, Y: along - size.X}, markov.West
	default:
		return physics.Vec{X: clearance, Y: along - size.X}, markov.East
	}
}

// scatter spreads the first passengers over the open water.
func (w *World) scatter() error {
	rules, size, chance := &w.rules.Passengers, w.rules.Sea.Size(), &w.chance.arrivals
	for misses := 0; w.atSea < rules.Initial; {
		position := physics.Vec{X: chance.between(0, size.X), Y: chance.between(0, size.Y)}
		if misses == 0 {
			// Working from north to south puts neighbours close in memory too.
			position.Y = (float64(float64(w.atSea)*size.Y) + position.Y) / float64(rules.Initial)
		}
		if !w.space.Overlaps(position, rules.Radius+clearance) {
			p := w.newPerson()
			direction := markov.Direction(chance.below(markov.Directions))
			w.addSwimmer(swimmer{person: p}, position, p.velocity(direction))
			misses = 0
		} else if misses++; misses == maxPlacementTries {
			return ruleErrorf("passengers.initial", "must be at most %d: no more find room in this sea", w.atSea)
		}
	}
	w.tally.Initial = w.atSea
	return nil
}
