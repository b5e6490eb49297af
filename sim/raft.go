package sim

import (
	"slices"

	"github.com/castaways/castaways/physics"
)

// Raft lies still, with people who board a boat that stops beside it.
type Raft struct {
	Circle
	People int
}

type raft struct {
	Raft
	body       physics.ID
	leaves     Tick
	nextBoards Tick
}

func (w *World) launchRaft(h *Happening) {
	rules := &w.rules.Gale
	// With room for a passenger to pass on every side, it wedges nobody.
	position, ok := w.nearestFreeWater(h.Position, rules.RaftRadius+w.rules.Passengers.Radius, Starboard)
	if !ok {
		return
	}
	h.Position = position
	outline := Circle{position, rules.RaftRadius}
	w.rafts = append(w.rafts, raft{Raft: Raft{outline, rules.RaftPeople}, body: w.addObstacle(outline), leaves: h.End})
}

// boardFromRafts moves one person at a time into a boat alongside. Several boats draw lots.
func (w *World) boardFromRafts() {
	for i := range w.rafts {
		r := &w.rafts[i]
		if w.tick < r.nextBoards {
			continue
		}
		b := w.drawBoat(nil, func(b *boat) bool { return w.hasRoom(b) && w.isAlongside(b, r.Circle, physics.Vec{}) })
		if b == nil {
			continue
		}
		r.People--
		r.nextBoards = w.tick + Ticks(1/w.rules.Gale.RaftPerSecond)
		w.takeAboard(b, w.newExtra())
		w.announce(PickedUp, b, 1, w.rules.Gale.RaftPoints)
	}
}

// clearRafts removes those that are empty, or whose time is up.
func (w *World) clearRafts() {
	w.rafts = slices.DeleteFunc(w.rafts, func(r raft) bool {
		gone := r.People == 0 || w.tick >= r.leaves
		if gone {
			w.space.Remove(r.body)
		}
		return gone
	})
}

func (w *World) isRaft(body physics.ID) bool {
	return slices.ContainsFunc(w.rafts, func(r raft) bool { return r.body == body })
}
