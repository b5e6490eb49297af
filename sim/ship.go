package sim

import "github.com/castaways/castaways/physics"

// settleShip chooses where the ship goes, and leaves it the time to get there.
func (w *World) settleShip(h *Happening) {
	rules := &w.rules.Gale
	h.Position = w.shipDestination(h.Position)
	w.settleEnd(h, max(rules.HappeningSeconds, h.Position.Sub(w.ship.Centre).Len()/rules.ShipSpeed+1))
}

// shipDestination returns how far toward a wished place the ship can go and
// still leave a boat room to pass. Without a wish it makes for one end of its lane.
func (w *World) shipDestination(wish physics.Vec) physics.Vec {
	if wish == (physics.Vec{}) {
		centre := w.setup.ship().Centre
		way := centre.Sub(w.ship.Centre).Unit()
		if centre.Sub(w.ship.Centre).Len() < 1 {
			way = w.northOrSouth()
		}
		wish = centre.Add(way.Scale(w.rules.Gale.ShipTravel))
	}
	way := wish.Sub(w.ship.Centre)
	destination := w.ship.Centre
	for units := 1.0; units <= way.Len()+0.5; units++ {
		next := w.ship.Centre.Add(way.Unit().Scale(units))
		if !w.hasSeaRoom(next) {
			break
		}
		destination = next
	}
	return destination
}

// hasSeaRoom reports whether a boat could row all round the ship, were it at a point.
func (w *World) hasSeaRoom(point physics.Vec) bool {
	reach := w.ship.Radius + float64(2.5*w.rules.Boat.Radius)
	return w.rules.Sea.holds(Circle{point, reach}) && w.gapToReefs(point) >= reach
}

// sail steers the ship for one tick. The happening ends when it arrives.
func (w *World) sail(h *Happening) {
	if w.shipBody == physics.Edge {
		return
	}
	way := h.Position.Sub(w.ship.Centre)
	velocity := way.Unit().Scale(w.rules.Gale.ShipSpeed)
	next := w.ship.Centre.Add(velocity.Scale(Tick(1).Seconds()))
	if way.Len() < w.rules.Gale.ShipSpeed/TicksPerSecond || !w.hasSeaRoom(next) {
		h.End = w.tick
	}
	if w.tick >= h.End || w.isShipBlocked(velocity) {
		velocity = physics.Vec{}
	}
	w.space.SetVelocity(w.shipBody, velocity)
}

// isShipBlocked reports whether ice or a raft lies close ahead. Nothing can push
// the ship back, so it would crush whatever is caught in between.
func (w *World) isShipBlocked(velocity physics.Vec) bool {
	blocks := func(c Circle) bool {
		offset := c.Centre.Sub(w.ship.Centre)
		return offset.Dot(velocity) > 0 && offset.Len() < w.ship.Radius+c.Radius+float64(2.5*w.rules.Boat.Radius)
	}
	for _, berg := range w.icebergs {
		if blocks(w.viewIceberg(berg).Circle) {
			return true
		}
	}
	for i := range w.rafts {
		if blocks(w.rafts[i].Circle) {
			return true
		}
	}
	return false
}

// followShip keeps the ship's outline where its body is.
func (w *World) followShip() {
	if len(w.happenings) > 0 && w.shipBody != physics.Edge {
		w.ship.Centre, _ = w.space.Motion(w.shipBody)
	}
}

func (w *World) shipVelocity() (velocity physics.Vec) {
	if w.shipBody != physics.Edge {
		_, velocity = w.space.Motion(w.shipBody)
	}
	return velocity
}
