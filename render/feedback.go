package render

import (
	"slices"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// How long each kind of feedback lasts. None outlives sim.EventTicks.
const (
	splashTicks = 20
	burstTicks  = 36
	pointsTicks = 42
	alarmTicks  = 90
)

// progress returns how far an event is through an animation, and whether it still runs.
func (s *scene) progress(event sim.Event, duration sim.Tick) (share float64, running bool) {
	age := s.view.Tick - event.Tick
	return float64(age) / float64(duration), 0 <= age && age < duration
}

// drawSplash shows where something has just happened.
func (s *scene) drawSplash(event sim.Event) {
	color := s.players[event.Player]
	switch event.Kind {
	case sim.PickedUp:
		s.drawBurst(event, splashTicks, 12, 5, s.foam)
	case sim.Delivered:
		if share, running := s.progress(event, splashTicks); running {
			hop := s.view.Ship.Centre.Sub(event.Position).Scale(share)
			s.speck(s.pixel(event.Position.Add(hop)), s.good, "o")
		}
	case sim.Grounded:
		s.drawBurst(event, splashTicks, 10, 5, s.foam)
	case sim.Crashed, sim.Rammed:
		s.drawBurst(event, burstTicks, 12, 8, s.alarm)
		s.drawBurst(event, splashTicks, 8, 5, s.white)
	case sim.Wrecked:
		s.drawBurst(event, 2*burstTicks, 20, 13, s.foam)
		s.drawBurst(event, burstTicks, 14, 10, s.alarm)
		s.drawBurst(event, burstTicks, 9, 6, color)
	case sim.Launched:
		if share, running := s.progress(event, burstTicks); running {
			s.drawRing(sim.Circle{Centre: event.Position, Radius: 14 * (1 - share)}, 16, 0, color, "*")
		}
	}
}

// drawBurst throws a ring of specks out to a radius in units, fast at first.
func (s *scene) drawBurst(event sim.Event, duration sim.Tick, specks int, radius float64, color grid.Color) {
	if share, running := s.progress(event, duration); running {
		ring := sim.Circle{Centre: event.Position, Radius: radius * (1 - 0.7*(1-share)*(1-share))}
		s.drawRing(ring, specks, noise(int(event.Tick), specks, 8), color, "*")
	}
}

// drawCaptions puts into words what the players must not miss.
func (s *scene) drawCaptions() {
	for _, event := range s.view.Events {
		if share, running := s.progress(event, pointsTicks); running && event.Points > 0 {
			style := grid.Style{Fg: s.players[event.Player], Bg: s.deep, Bold: true}
			s.write(s.pixel(event.Position).add(0, -4-int(share*6)), say("+").number(event.Points), style)
		}
	}
	if slices.ContainsFunc(s.view.Boats, s.needsDirections) {
		zone := s.unloadingZone()
		zone.Centre.Y += zone.Radius
		s.write(s.pixel(zone.Centre).add(0, pixelsPerRow), say("UNLOAD HERE"), grid.Style{Fg: s.good, Bg: s.deep, Bold: true})
	}
	for player := range s.view.Boats {
		if text, color := s.caption(sim.Player(player)); text.width > 0 {
			s.write(s.captionPlace(s.figure(sim.Player(player))), text, s.label(color))
		}
	}
}

// needsDirections holds for a full boat, and for one on its first trip.
func (s *scene) needsDirections(boat sim.Boat) bool {
	return boat.State == sim.Afloat && boat.Aboard > 0 && (boat.Delivered == 0 || s.full(boat))
}

func (s *scene) full(boat sim.Boat) bool { return boat.Aboard >= s.view.Rules.Boat.Capacity }

// caption returns the most urgent thing to say about a boat, if any.
func (s *scene) caption(player sim.Player) (text phrase, color grid.Color) {
	for _, event := range s.view.Events {
		if _, running := s.progress(event, alarmTicks); running && event.Player == player {
			if blow := describeBlow(event); blow.width > 0 {
				text = blow
			}
		}
	}
	boat, zone := s.view.Boats[player], s.unloadingZone()
	inZone := boat.Position.Sub(zone.Centre).Len() <= zone.Radius
	switch {
	case text.width > 0:
		return text, s.alarm
	case boat.State == sim.Sunk:
		return say(" SUNK "), s.alarm
	case boat.State == sim.Aground:
		return say(" AGROUND "), s.alarm
	case inZone && boat.Aboard > 0 && boat.Velocity.Len() >= s.view.Rules.Rescue.UnloadSpeed:
		return say(" SLOW DOWN "), s.good
	case s.full(boat):
		return say(" FULL "), s.white
	}
	return phrase{}, grid.Default
}

// describeBlow names an event that did harm, and what it cost.
func describeBlow(event sim.Event) (text phrase) {
	switch event.Kind {
	case sim.Crashed:
		text = say(" CRASH ")
	case sim.Wrecked:
		text = say(" SUNK ")
	case sim.Rammed:
		text = say(" RAMMED ")
	}
	if text.width > 0 && event.Points < 0 {
		text = text.number(event.Points).and(" ")
	}
	return text
}

// captionPlace is above a boat, unless that would hide where it is heading or
// fall off the sea.
func (s *scene) captionPlace(f figure) point {
	gap := round(f.radius*sternLength) + 3
	above, below := f.centre.add(0, -gap), f.centre.add(0, gap)
	if !s.sea.contains(above) || f.ahead.Y < 0 && s.sea.contains(below) {
		return below
	}
	return above
}
