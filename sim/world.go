// Package sim is the rescue game: a sea of drifting passengers, its reefs, the
// freighter Asimov, two boats and the score.
//
// A World advances one fixed tick at a time, by Step, and is seen through a
// View. It has no clock and does no I/O. The same rules, seed and commands give
// the same bits on every processor.
package sim

import (
	"slices"

	"github.com/castaways/castaways/physics"
)

// World is a sea, with or without a round being played on it.
type World struct {
	rules  Rules
	seed   uint64
	tick   Tick
	chance streams
	space  *physics.World

	ship     Circle
	shipBody physics.ID
	reefs    []Circle
	boats    []boat // none, or one for each Player

	swimmers  []swimmer // by body; the zero swimmer where that is no passenger
	atSea     int
	expected  int     // arrivals and replacements that wait for a free spot
	overboard []spill // people on their way from a boat to the water
	lastID    PassengerID

	events []Event
	tally  Tally
}

// Step advances the world by one tick. After the end of a round it does nothing.
func (w *World) Step(commands Commands) {
	if len(w.boats) > 0 && w.tick >= Ticks(w.rules.Rescue.RoundSeconds) {
		return
	}
	w.tick++
	w.forgetOldEvents()
	for i := range w.boats {
		w.steer(&w.boats[i], commands[i])
	}
	w.space.Step(w.touch)
	w.landSpills()
	for i := range w.boats {
		w.refloat(&w.boats[i])
		w.unload(&w.boats[i])
	}
	w.drift()
	w.admitArrivals()
}

// touch decides what a contact means. Whatever it leaves alone, bounces.
func (w *World) touch(c physics.Contact) {
	if w.boatOf(c.B) != nil {
		c = reversed(c)
	}
	switch boat, rival := w.boatOf(c.A), w.boatOf(c.B); {
	case boat == nil:
		w.touchAdrift(c)
	case c.B == physics.Edge:
	case rival != nil:
		w.ram(boat, rival, c)
		w.ram(rival, boat, reversed(c))
	case w.isPassenger(c.B):
		w.pickUp(boat, c.B)
	case c.B == w.shipBody:
		w.dock(boat, c)
	default:
		w.strikeReef(boat, c.Speed)
	}
}

func reversed(c physics.Contact) physics.Contact {
	return physics.Contact{A: c.B, B: c.A, Normal: c.Normal.Scale(-1), Speed: c.Speed}
}

// View fills v with the present state, reusing its slices. It changes nothing
// in the world, and v shares no memory with it.
func (w *World) View(v *View) {
	v.Rules, v.Seed, v.Tick, v.Ship = w.rules, w.seed, w.tick, w.ship
	v.Reefs = append(v.Reefs[:0], w.reefs...)
	v.Events = append(v.Events[:0], w.events...)
	v.Tally = w.tally
	v.Tally.Waiting = w.expected + len(w.overboard)

	v.Passengers = slices.Grow(v.Passengers[:0], w.atSea)[:w.atSea]
	next := 0
	for id := range w.swimmers {
		if s := &w.swimmers[id]; s.id != 0 {
			p := &v.Passengers[next]
			p.ID, p.CruiseSpeed, p.Build, p.Spilled = s.id, s.cruiseSpeed, s.build, w.tick < s.takeableFrom
			p.Position, p.Velocity = w.space.Motion(physics.ID(id))
			next++
		}
	}
	v.Boats = v.Boats[:0]
	for i := range w.boats {
		v.Boats = append(v.Boats, w.viewBoat(&w.boats[i]))
	}
}

// announce records an event, and adds its points to the boat's score.
func (w *World) announce(kind EventKind, b *boat, people, points int) {
	b.score += points
	w.events = append(w.events, Event{kind, w.tick, b.player, w.position(b), people, points})
}

func (w *World) forgetOldEvents() {
	old := 0
	for old < len(w.events) && w.events[old].Tick <= w.tick-EventTicks {
		old++
	}
	w.events = slices.Delete(w.events, 0, old)
}
