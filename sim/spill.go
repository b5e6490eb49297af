package sim

import (
	"math"
	"slices"

	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
)

// spill is someone who has fallen out of a boat, and lands when the tick ends.
type spill struct {
	person
	from  physics.Vec
	sense Turn // of the search for free water
}

// spill throws a share of a boat's people overboard, rounded up.
func (w *World) spill(cause EventKind, b *boat, share float64) *Event {
	const roundingError = 1e-9 // 0.28 × 25 comes out just above 7
	people := int(math.Ceil(float64(share*float64(len(b.aboard))) - roundingError))
	staying := len(b.aboard) - people
	for _, p := range b.aboard[staying:] {
		w.overboard = append(w.overboard, spill{p, w.position(b), b.player.sense()})
	}
	b.aboard = b.aboard[:staying]
	w.reweigh(b)
	return w.announce(cause, b, people, -people*w.rules.Rescue.PickUpPoints)
}

// landSpills puts those overboard in the water, drifting away from the accident.
func (w *World) landSpills() {
	landed := 0
	for _, s := range w.overboard {
		position, ok := w.nearestFreeWater(s.from, w.rules.Passengers.Radius, s.sense)
		if !ok {
			break // and look again next tick
		}
		away := position.Sub(s.from)
		velocity := s.velocity(markov.Nearest(away.X, away.Y))
		w.addSwimmer(swimmer{s.person, w.after(w.rules.Hazards.SpillSeconds)}, position, velocity)
		landed++
	}
	w.overboard = slices.Delete(w.overboard, 0, landed)
}

// searchRings bounds one search for free water.
const searchRings = 256

// nearestFreeWater finds room for a disc on ever wider rings around a point.
func (w *World) nearestFreeWater(around physics.Vec, radius float64, sense Turn) (physics.Vec, bool) {
	for ring := range searchRings {
		bearing := North
		for range Headings {
			position := around.Add(bearing.Vec().Scale(float64(ring) * radius / 4))
			if w.rules.Sea.holds(Circle{position, radius}) && !w.space.Overlaps(position, radius+clearance) {
				return position, true
			}
			bearing = bearing.Turned(sense)
		}
	}
	return physics.Vec{}, false
}
