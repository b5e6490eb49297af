package replay

import (
	"cmp"
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// track can show any tick of a round without simulating it.
type track struct {
	backdrop sim.View // the rules, the seed and the map
	samples  []sample
}

// indexAt returns the last sample that is no later than a tick, or else the first.
func (t *track) indexAt(tick sim.Tick) int {
	next, _ := slices.BinarySearchFunc(t.samples, tick+1, func(s sample, tick sim.Tick) int {
		return cmp.Compare(s.Tick, tick)
	})
	return max(next-1, 0)
}

// view fills v with a tick. Between two samples, bodies move in straight lines.
func (t *track) view(tick sim.Tick, v *sim.View) {
	i := t.indexAt(tick)
	now, next := &t.samples[i], &t.samples[min(i+1, len(t.samples)-1)]
	passengers, boats, events := v.Passengers[:0], v.Boats[:0], v.Events[:0]
	*v = t.backdrop
	v.Tick = tick
	v.Passengers = appendPassengers(passengers, now, next, tick)
	v.Boats = appendBoats(boats, now, next, tick)
	v.Events = events
	for _, s := range t.samples[t.indexAt(tick-sim.EventTicks):min(i+2, len(t.samples))] {
		for _, e := range s.Events {
			// A later release may know more kinds of event.
			if kind, known := named(e.Kind, sim.Rammed); known && tick-sim.EventTicks < e.Tick && e.Tick <= tick {
				v.Events = append(v.Events, sim.Event{
					Kind: kind, Tick: e.Tick, Player: sim.Player(e.Player - 1),
					Position: vec(e.X, e.Y), People: e.People, Points: e.Points,
				})
			}
		}
	}
}

func appendPassengers(passengers []sim.Passenger, now, next *sample, tick sim.Tick) []sim.Passenger {
	destinations := make(map[sim.PassengerID]physics.Vec, len(next.Passengers.IDs))
	for i, id := range next.Passengers.IDs {
		destinations[id] = next.Passengers.position(i)
	}
	spilled := make(map[sim.PassengerID]bool)
	for _, id := range now.Passengers.Spilled {
		spilled[id] = true
	}
	for i, id := range now.Passengers.IDs {
		p := sim.Passenger{ID: id, Position: now.Passengers.position(i), Build: sim.Build(now.Passengers.Builds[i]), Spilled: spilled[id]}
		if destination, stays := destinations[id]; stays {
			p.Position, p.Velocity = glide(p.Position, destination, tick-now.Tick, next.Tick-now.Tick)
		}
		passengers = append(passengers, p)
	}
	return passengers
}

func (c *crowd) position(i int) physics.Vec { return vec(c.X[i], c.Y[i]) }

func appendBoats(boats []sim.Boat, now, next *sample, tick sim.Tick) []sim.Boat {
	for player, b := range now.Boats {
		state, _ := named(b.State, sim.Sunk)
		position, later := vec(b.X, b.Y), next.Boats[player]
		if state != sim.Sunk { // whose successor appears somewhere else
			position, _ = glide(position, vec(later.X, later.Y), tick-now.Tick, next.Tick-now.Tick)
		}
		boats = append(boats, sim.Boat{
			Position: position, Velocity: vec(b.VX, b.VY), Heading: b.Heading, Oars: b.Oars, State: state,
			Safe: b.Safe, Hull: b.Hull, Aboard: b.Aboard, Delivered: b.Delivered, Score: b.Score,
		})
	}
	return boats
}

// glide moves a body part of the way along a straight line.
func glide(from, to physics.Vec, elapsed, duration sim.Tick) (position, velocity physics.Vec) {
	if duration == 0 {
		return from, physics.Vec{}
	}
	velocity = to.Sub(from).Scale(1 / duration.Seconds())
	return from.Add(velocity.Scale(elapsed.Seconds())), velocity
}
