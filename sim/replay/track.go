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
	following := min(i+1, len(t.samples)-1)
	now, next := &t.samples[i], &t.samples[following]
	since := tick - sim.EventTicks

	t.backdrop.CopyTo(v)
	v.Tick = tick
	v.Passengers = appendPassengers(v.Passengers, now, next, tick)
	v.Boats = appendBoats(v.Boats, now, next, tick)
	t.swing(v.Boats, i, tick)
	v.Events = appendEvents(v.Events, t.samples[t.indexAt(since):following+1], since, tick)
	if now.Sea != nil {
		now.Sea.addTo(v, tick-now.Tick)
	}
}

// swing lets each hull lag behind the turns that the last few samples show.
func (t *track) swing(boats []sim.Boat, i int, tick sim.Tick) {
	for ; i > 0 && tick-t.samples[i].Tick < sim.SwingTicks-1; i-- {
		left := float64(sim.SwingTicks-1-(tick-t.samples[i].Tick)) / sim.SwingTicks
		for player := range boats {
			before, after := &t.samples[i-1].Boats[player], &t.samples[i].Boats[player]
			if boatStates[before.State] != sim.Sunk { // a new boat has a heading of its own
				const half = sim.Headings / 2
				turned := (after.Heading-before.Heading+3*half)%sim.Headings - half // the short way round
				boats[player].Swing -= float64(left * float64(turned))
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
		p := sim.Passenger{
			ID: id, Position: now.Passengers.position(i), Build: sim.Build(now.Passengers.Builds[i]),
			Spilled: spilled[id], Captain: now.Sea != nil && slices.Contains(now.Sea.Captains, id),
		}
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
		state := boatStates[b.State]
		position := b.position()
		if state != sim.Sunk { // a new boat appears elsewhere, and must not glide there
			position, _ = glide(position, next.Boats[player].position(), tick-now.Tick, next.Tick-now.Tick)
		}
		boats = append(boats, sim.Boat{
			Position: position, Velocity: b.velocity(), Heading: b.Heading, Oars: b.Oars, State: state,
			Safe: b.Safe, Hull: b.Hull, Aboard: b.Aboard, Delivered: b.Delivered, Score: b.Score,
			Charge: float64(b.ChargePercent) / 100, Sprinting: b.Sprinting, Anchored: b.Anchored,
			Captain: b.Captain, Lives: int(b.Lives), Out: b.Out,
		})
	}
	return boats
}

// appendEvents adds those that are later than since, and no later than until.
func appendEvents(events []sim.Event, samples []sample, since, until sim.Tick) []sim.Event {
	for i := range samples {
		for _, e := range samples[i].Events {
			// A later release may know more kinds of event.
			if kind, known := eventKinds[e.Kind]; known && since < e.Tick && e.Tick <= until {
				events = append(events, e.restore(kind, len(samples[i].Boats)))
			}
		}
	}
	return events
}

func (e event) restore(kind sim.EventKind, boats int) sim.Event {
	restored := sim.Event{
		Kind: kind, Tick: e.Tick, Player: sim.Player(e.Player - 1),
		Position: vec(e.X, e.Y), People: e.People, Points: e.Points,
	}
	if e.By != 0 {
		restored.By = sim.Player(e.By - 1)
	} else if kind == sim.Rammed && boats == usualBoats {
		restored.By = restored.Player.Opponent()
	}
	return restored
}

// addTo shows the sea some ticks after it was sampled.
func (s *sea) addTo(v *sim.View, elapsed sim.Tick) {
	later := func(m motion) physics.Vec { return m.position().Add(m.velocity().Scale(elapsed.Seconds())) }
	v.Current, v.EndedEarly = vec(s.Current[0], s.Current[1]), s.EndedEarly
	if s.Ship != (motion{}) {
		v.Ship.Centre, v.ShipVelocity = later(s.Ship), s.Ship.velocity()
	}
	for _, h := range s.Happenings {
		if v.Tick < h.End {
			v.Happenings = append(v.Happenings, h.restore())
		}
	}
	for _, berg := range s.Icebergs {
		outline := sim.Circle{Centre: later(berg), Radius: v.Rules.Gale.IcebergRadius}
		v.Icebergs = append(v.Icebergs, sim.Iceberg{Circle: outline, Velocity: berg.velocity()})
	}
	for _, r := range s.Rafts {
		outline := sim.Circle{Centre: vec(r.X, r.Y), Radius: v.Rules.Gale.RaftRadius}
		v.Rafts = append(v.Rafts, sim.Raft{Circle: outline, People: int(r.People)})
	}
}

// glide moves a body part of the way along a straight line.
func glide(from, to physics.Vec, elapsed, duration sim.Tick) (position, velocity physics.Vec) {
	if duration == 0 {
		return from, physics.Vec{}
	}
	velocity = to.Sub(from).Scale(1 / duration.Seconds())
	return from.Add(velocity.Scale(elapsed.Seconds())), velocity
}
