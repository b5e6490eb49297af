package sim

import (
	"slices"

	"github.com/castaways/castaways/physics"
)

// View fills v with the present state, reusing its slices. It changes nothing
// in the world, and v shares no memory with it.
func (w *World) View(v *View) {
	v.Rules, v.Seed, v.Mode, v.Tick = w.rules, w.setup.Seed, w.setup.Mode, w.tick
	v.Goal, v.Untimed, v.Friendly, v.EndedEarly = w.chart.Goal, w.chart.Untimed, w.setup.Friendly(), w.endedEarly
	v.Ship, v.ShipVelocity, v.Current = w.ship, w.shipVelocity(), w.current
	v.Reefs = append(v.Reefs[:0], w.reefs...)
	v.Events = append(v.Events[:0], w.events...)
	v.Happenings = append(v.Happenings[:0], w.happenings...)
	v.Tally = w.tally
	v.Tally.Waiting = w.expected + len(w.overboard)

	v.Passengers = w.viewPassengers(v.Passengers)
	v.Boats, v.Icebergs, v.Rafts = v.Boats[:0], v.Icebergs[:0], v.Rafts[:0]
	for i := range w.boats {
		v.Boats = append(v.Boats, w.viewBoat(&w.boats[i]))
	}
	for _, berg := range w.icebergs {
		v.Icebergs = append(v.Icebergs, w.viewIceberg(berg))
	}
	for i := range w.rafts {
		v.Rafts = append(v.Rafts, w.rafts[i].Raft)
	}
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
