package sim

import (
	"slices"

	"github.com/castaways/castaways/physics"
)

// pickUp takes a touched passenger aboard, if the boat has room.
func (w *World) pickUp(b *boat, body physics.ID) {
	if !w.hasRoom(b) || w.tick < w.swimmers[body].takeableFrom {
		return
	}
	// Simultaneous contacts come in order of ID, which must not favour a seat.
	b = w.drawBoat(b, func(other *boat) bool { return w.hasRoom(other) && w.touches(other, body) })
	w.takeAboard(b, w.removeSwimmer(body))
	w.announce(PickedUp, b, 1, w.rules.Rescue.PickUpPoints)
}

// drawBoat draws lots among first, unless that is nil, and the other boats that have a claim.
func (w *World) drawBoat(first *boat, hasClaim func(*boat) bool) *boat {
	winner, claims := first, 0
	if first != nil {
		claims = 1
	}
	for i := range w.boats {
		b := &w.boats[i]
		if b == first || !hasClaim(b) {
			continue
		}
		// The nth claim wins one time in n, which gives all the same chance.
		claims++
		if claims == 1 || w.chance.ties.below(claims) == claims-1 {
			winner = b
		}
	}
	return winner
}

// takeAboard seats a passenger. A captain keeps the last seat, so he is the first to leave, or to fall.
func (w *World) takeAboard(b *boat, p passenger) {
	seat := len(b.aboard)
	for seat > 0 && b.aboard[seat-1].captain {
		seat--
	}
	b.aboard = slices.Insert(b.aboard, seat, p)
	w.reweigh(b)
}

func (w *World) hasRoom(b *boat) bool {
	return b.state != Sunk && !b.anchored && len(b.aboard) < w.rules.Boat.Capacity
}

func (w *World) touches(b *boat, body physics.ID) bool {
	position, _ := w.space.Motion(body)
	return position.Sub(w.position(b)).Len() <= w.rules.Boat.Radius+w.rules.Passengers.Radius+physics.Tolerance
}

// dock softens a boat's bounce off the ship or a raft, so that arriving too fast does
// not throw it out of unloading range. Some rebound must remain: without any,
// a boat pressed against the hull touches it without end.
func (w *World) dock(b *boat, c physics.Contact) {
	if rebound := w.rules.Rescue.ShipReboundSpeed; c.Speed > rebound && b.state != Aground {
		_, velocity := w.space.Motion(b.body)
		w.space.SetVelocity(b.body, velocity.Sub(c.Normal.Scale(c.Speed+rebound)))
	}
}

// unload hands people to the ship while the boat lies near it and slow.
func (w *World) unload(b *boat) {
	if b.state == Aground || b.state == Sunk {
		return
	}
	b.broughtFull = b.broughtFull && len(b.aboard) > 0
	secured := b.anchored || w.traits.FifthKey != Anchor
	if len(b.aboard) == 0 || !secured || !w.isAlongside(b, w.ship, w.shipVelocity()) {
		b.state, b.unloadingTicks = Afloat, 0
		return
	}
	b.state = Unloading
	b.unloadingTicks++
	if b.unloadingTicks < Ticks(1/w.rules.Rescue.UnloadsPerSecond) {
		return
	}
	b.unloadingTicks = 0
	w.deliver(b)
}

func (w *World) deliver(b *boat) {
	if w.traits.Weather == Stormy && len(b.aboard) == w.rules.Boat.Capacity && !b.broughtFull {
		b.broughtFull = true
		w.announce(FullLoad, b, 0, w.rules.Gale.FullLoadPoints)
	}
	p := b.aboard[len(b.aboard)-1]
	b.aboard = b.aboard[:len(b.aboard)-1]
	b.delivered++
	w.reweigh(b)
	w.announce(Delivered, b, 1, w.rules.Rescue.DeliveryPoints)
	if p.captain {
		w.announce(CaptainSaved, b, 0, w.rules.Gale.CaptainPoints)
	}
}

// isAlongside reports whether a boat is near enough to a vessel, and slow enough, for people to climb across.
func (w *World) isAlongside(b *boat, vessel Circle, vesselVelocity physics.Vec) bool {
	position, velocity := w.space.Motion(b.body)
	gap := position.Sub(vessel.Centre).Len() - vessel.Radius - w.rules.Boat.Radius
	return gap <= w.rules.Rescue.UnloadRange && velocity.Sub(vesselVelocity).Len() < w.rules.Rescue.UnloadSpeed
}
