package sim

import (
	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
)

// person is what a passenger keeps, in the water or in a boat.
type person struct {
	id          PassengerID
	cruiseSpeed float64
	build       Build
	captain     bool
	carried     bool // the current was added to the velocity at the last draw
}

// swimmer is a person in the water.
type swimmer struct {
	person
	takeableFrom Tick
}

func (w *World) newPerson() person {
	rules, chance := &w.rules.Passengers, &w.chance.arrivals
	w.lastID++
	return person{
		id:          w.lastID,
		cruiseSpeed: rules.MeanSpeed * chance.between(1-rules.SpeedSpread, 1+rules.SpeedSpread),
		build:       Build(chance.below(int(builds))),
	}
}

// newExtra is a person whom a happening brings.
func (w *World) newExtra() person {
	w.tally.Arrivals++
	w.tally.Extras++
	return w.newPerson()
}

// velocity is the person's cruise speed in a direction.
func (p person) velocity(direction markov.Direction) physics.Vec {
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

func (w *World) removeSwimmer(body physics.ID) person {
	p := w.swimmers[body].person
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

func (w *World) isPassenger(body physics.ID) bool { return w.swimmers[body].id != 0 }

// touchAdrift handles a contact in which no boat takes part.
func (w *World) touchAdrift(c physics.Contact) {
	switch {
	case c.B == physics.Edge && (!w.isPassenger(c.A) || w.swimmers[c.A].captain):
	case c.B == physics.Edge:
		w.removeSwimmer(c.A)
		w.tally.Departures++
		w.expected++
	case w.isPassenger(c.A) && w.isPassenger(c.B):
		w.tally.Collisions++
	}
}

// drift runs the chain for one passenger in sixty, so that each draws once a
// second and the sea does not twitch in time. On a large sea they draw in runs
// of neighbours, who share the processor's cache.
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
	if s.carried = w.current != (physics.Vec{}); s.carried {
		velocity = velocity.Add(w.current)
	}
	w.space.SetVelocity(body, velocity)
}

// redraw returns the velocity after one draw of the chain. The current
// direction is read from the velocity, because a remembered one would undo a
// bounce and send the two back into each other.
func (p person) redraw(velocity physics.Vec, draw float64) physics.Vec {
	current := markov.Nearest(velocity.X, velocity.Y)
	next := markov.Next(current, draw)
	onCourse := velocity == p.velocity(current)
	if bearing := velocity.Unit(); next == current && !onCourse && bearing != (physics.Vec{}) {
		return bearing.Scale(p.cruiseSpeed)
	}
	return p.velocity(next)
}
