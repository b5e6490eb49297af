package sim

import (
	"slices"

	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
)

// PassengerID names a passenger for life. IDs start at 1 and are never reused.
type PassengerID int64

// Build is a passenger's weight class, which decides mass and looks.
type Build uint8

// The three builds are equally common.
const (
	Light Build = iota
	Medium
	Heavy
	builds
)

// Mass returns the mass of a passenger of the given build.
func (p *PassengerRules) Mass(build Build) float64 {
	return [builds]float64{p.LightMass, p.MediumMass, p.HeavyMass}[build]
}

// Passenger is someone in the water, as a View shows them.
type Passenger struct {
	ID                 PassengerID
	Position, Velocity physics.Vec
	CruiseSpeed        float64 // units/s, regained at each draw of the chain
	Build              Build
	Spilled            bool // fell out of a boat a moment ago, and cannot be taken yet
	Captain            bool // of the liner; he never drifts off the sea
}

// passenger is what stays the same about somebody, in the water or in a boat.
type passenger struct {
	id          PassengerID
	cruiseSpeed float64
	build       Build
	captain     bool
	carried     bool // the current was added to the velocity at the last draw
}

// swimmer is a passenger in the water.
type swimmer struct {
	passenger
	takeableFrom Tick
}

func (w *World) newPassenger() passenger {
	rules, chance := &w.rules.Passengers, &w.chance.arrivals
	w.lastID++
	return passenger{
		id:          w.lastID,
		cruiseSpeed: rules.MeanSpeed * chance.between(1-rules.SpeedSpread, 1+rules.SpeedSpread),
		build:       Build(chance.below(int(builds))),
	}
}

// newExtra is a passenger whom a happening brings.
func (w *World) newExtra() passenger {
	w.tally.Arrivals++
	w.tally.Extras++
	return w.newPassenger()
}

// velocity is the passenger's cruise speed in a direction.
func (p passenger) velocity(direction markov.Direction) physics.Vec {
	x, y := direction.Unit()
	return physics.Vec{X: x, Y: y}.Scale(p.cruiseSpeed)
}

func (w *World) addSwimmer(s swimmer, position, velocity physics.Vec) {
	rules := &w.rules.Passengers
	body := w.addBody(physics.Body{
		Position: position, Velocity: velocity, Radius: rules.Radius, Mass: rules.Mass(s.build),
		Overhangs: !s.captain,
	})
	s.carried = false
	w.swimmers[body] = s
	w.atSea++
	if w.tick > 0 {
		w.entered = append(w.entered, body)
	}
}

func (w *World) removeSwimmer(body physics.ID) passenger {
	p := w.swimmers[body].passenger
	w.swimmers[body] = swimmer{}
	w.space.Remove(body)
	w.atSea--
	return p
}

// addBody keeps swimmers as long as the list of bodies.
func (w *World) addBody(b physics.Body) physics.ID {
	body := w.space.Add(b)
	if int(body) == len(w.swimmers) {
		w.swimmers = append(w.swimmers, swimmer{})
	}
	return body
}

func (w *World) isPassenger(body physics.ID) bool {
	return body != physics.Edge && w.swimmers[body].id != 0
}

// touchAdrift handles a contact in which no boat takes part.
func (w *World) touchAdrift(c physics.Contact) {
	switch {
	case c.B == physics.Edge && w.isPassenger(c.A) && !w.swimmers[c.A].captain:
		w.removeSwimmer(c.A)
		w.tally.Departures++
		w.expected++
	case w.isPassenger(c.A) && w.isPassenger(c.B):
		w.tally.Collisions++
	}
}

// drift runs the chain for one passenger in sixty, so that each draws once a
// second, but not all in the same tick. On a large sea they draw in runs of
// neighbours, which suits the processor's cache.
func (w *World) drift() {
	run := max(w.rules.Passengers.Initial/TicksPerSecond, 1)
	turn := TicksPerSecond - 1 - int((w.tick-1)%TicksPerSecond)
	for first := turn * run; first < len(w.swimmers); first += TicksPerSecond * run {
		for body := physics.ID(first); int(body) < min(first+run, len(w.swimmers)); body++ {
			if s := &w.swimmers[body]; s.id != 0 {
				w.turnSwimmer(s, body)
			}
		}
	}
}

// turnSwimmer makes one draw. The chain works on the velocity through the
// water, so a current changes none of its odds.
func (w *World) turnSwimmer(s *swimmer, body physics.ID) {
	_, velocity := w.space.Motion(body)
	if s.carried {
		velocity = velocity.Sub(w.lastCurrent)
	}
	velocity = s.redraw(velocity, w.chance.drift.uniform())
	s.carried = w.current != physics.Vec{}
	if s.carried {
		velocity = velocity.Add(w.current)
	}
	w.space.SetVelocity(body, velocity)
}

// redraw returns the velocity after one draw of the chain. The current
// direction is read from the velocity, because a remembered one would undo a
// bounce and send the two back into each other.
func (p passenger) redraw(velocity physics.Vec, draw float64) physics.Vec {
	current := markov.Nearest(velocity.X, velocity.Y)
	next := markov.Next(current, draw)
	onCourse := velocity == p.velocity(current)
	if bearing := velocity.Unit(); next == current && !onCourse && bearing != (physics.Vec{}) {
		return bearing.Scale(p.cruiseSpeed)
	}
	return p.velocity(next)
}

func (w *World) viewPassengers(buffer []Passenger) []Passenger {
	passengers := slices.Grow(buffer[:0], w.atSea)[:w.atSea]
	// This loop is a quarter of a round's cost, and locals spare it many loads.
	next, swimmers, space, now := 0, w.swimmers, w.space, w.tick
	for body := range swimmers {
		if s := &swimmers[body]; s.id != 0 {
			p := &passengers[next]
			s.describe(p, now)
			p.Position, p.Velocity = space.Motion(physics.ID(body))
			next++
		}
	}
	return passengers
}

// Newcomers appends to list those who came into the water in the last step, in
// the order of View.Passengers. It is for seas so crowded that a View of every
// tick would cost too much.
func (w *World) Newcomers(list []Passenger) []Passenger {
	slices.Sort(w.entered)
	w.entered = slices.Compact(w.entered)
	for _, body := range w.entered {
		if s := &w.swimmers[body]; s.id != 0 {
			var p Passenger
			s.describe(&p, w.tick)
			p.Position, p.Velocity = w.space.Motion(body)
			list = append(list, p)
		}
	}
	return list
}

func (s *swimmer) describe(p *Passenger, now Tick) {
	p.ID, p.CruiseSpeed, p.Build, p.Captain, p.Spilled = s.id, s.cruiseSpeed, s.build, s.captain, now < s.takeableFrom
}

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
		p := w.newPassenger()
		direction := inward.Turned(w.chance.arrivals.below(3) - 1)
		w.addSwimmer(swimmer{passenger: p}, position, p.velocity(direction))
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
		if w.space.Overlaps(position, rules.Radius+clearance) {
			misses++
			if misses == maxPlacementTries {
				return ruleErrorf("passengers.initial", "must be at most %d: no more find room in this sea", w.atSea)
			}
			continue
		}
		p := w.newPassenger()
		direction := markov.Direction(chance.below(markov.Directions))
		w.addSwimmer(swimmer{passenger: p}, position, p.velocity(direction))
		misses = 0
	}
	w.tally.Initial = w.atSea
	return nil
}
