package sim

import "github.com/castaways/castaways/physics"

// pickUp takes a touched passenger aboard, if the boat has room.
func (w *World) pickUp(b *boat, passenger physics.ID) {
	if !w.hasRoom(b) || w.tick < w.swimmers[passenger].takeableFrom {
		return
	}
	// Simultaneous contacts come in order of ID, which must not favour a seat.
	rival := &w.boats[b.player.Rival()]
	if w.hasRoom(rival) && w.touches(rival, passenger) && w.chance.ties.below(2) == 1 {
		b = rival
	}
	b.aboard = append(b.aboard, w.removeSwimmer(passenger))
	w.reweigh(b)
	w.announce(PickedUp, b, 1, w.rules.Rescue.PickUpPoints)
}

func (w *World) hasRoom(b *boat) bool {
	return b.state != Sunk && len(b.aboard) < w.rules.Boat.Capacity
}

func (w *World) touches(b *boat, passenger physics.ID) bool {
	position, _ := w.space.Motion(passenger)
	return position.Sub(w.position(b)).Len() <= w.rules.Boat.Radius+w.rules.Passengers.Radius+physics.Tolerance
}

// dock softens a boat's bounce off the ship, so that arriving too fast does
// not throw it out of unloading range. Some rebound must remain: without any,
// a boat pressed against the hull touches it without end.
func (w *World) dock(b *boat, c physics.Contact) {
	if rebound := w.rules.Rescue.ShipReboundSpeed; c.Speed > rebound {
		_, velocity := w.space.Motion(b.body)
		w.space.SetVelocity(b.body, velocity.Sub(c.Normal.Scale(c.Speed+rebound)))
	}
}

// unload hands people to the ship while the boat lies near it and slow.
func (w *World) unload(b *boat) {
	if b.state == Aground || b.state == Sunk {
		return
	}
	if len(b.aboard) == 0 || !w.isAlongside(b) {
		b.state, b.unloadingTicks = Afloat, 0
		return
	}
	b.state = Unloading
	if b.unloadingTicks++; b.unloadingTicks < Ticks(1/w.rules.Rescue.UnloadsPerSecond) {
		return
	}
	b.unloadingTicks = 0
	b.aboard = b.aboard[:len(b.aboard)-1]
	b.delivered++
	w.reweigh(b)
	w.announce(Delivered, b, 1, w.rules.Rescue.DeliveryPoints)
}

func (w *World) isAlongside(b *boat) bool {
	position, velocity := w.space.Motion(b.body)
	gap := position.Sub(w.ship.Centre).Len() - w.ship.Radius - w.rules.Boat.Radius
	return gap <= w.rules.Rescue.UnloadRange && velocity.Len() < w.rules.Rescue.UnloadSpeed
}
