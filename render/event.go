package render

import (
	"image"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// How long each part of an event's animation lasts. None outlives sim.EventTicks.
const (
	shakeTicks  = 5
	flashTicks  = 16
	splashTicks = 20
	burstTicks  = 36
	pointsTicks = 42
	alarmTicks  = 90
)

// ticksPerPose holds an animation still for two frames, which halves what a terminal is sent.
const ticksPerPose = 4

// progress returns how far an event is through an animation, and whether it still runs.
func (s *scene) progress(event sim.Event, duration sim.Tick) (share float64, running bool) {
	age := s.view.Tick - event.Tick
	return float64(age-age%ticksPerPose) / float64(duration), 0 <= age && age < duration
}

// drawEvent shows where something has just happened. Each kind has a shape of
// its own: a ram is a star, a crash is splinters, a full boat is a ring.
func (s *scene) drawEvent(event sim.Event) {
	if !s.hasBoat(event.Player) {
		return
	}
	color := s.players[event.Player]
	switch event.Kind {
	case sim.PickedUp:
		s.drawBurst(event, splashTicks, 10, 5, s.foam)
		if s.filled(event) {
			s.drawWavefront(event, burstTicks, 14, s.white)
		}
	case sim.Delivered:
		s.drawDelivery(event, color)
	case sim.Grounded:
		s.drawBurst(event, splashTicks, 10, 5, s.foam)
	case sim.Rammed:
		s.drawStar(event, s.alarm, s.gold)
		s.drawWavefront(event, burstTicks, 22, s.gold)
	case sim.Crashed:
		s.drawStar(event, s.rust, s.alarm)
		s.drawSplinters(event, 12, color)
	case sim.Wrecked:
		s.drawWavefront(event, 2*burstTicks, 18, s.foam)
		s.drawStar(event, s.rust, s.alarm)
		s.drawSplinters(event, 16, color)
	case sim.FullLoad, sim.LifeWon:
		s.drawWavefront(event, burstTicks, 14, color)
	case sim.CaptainSaved:
		s.drawWavefront(event, 2*burstTicks, 24, s.gold)
		s.drawWavefront(event, burstTicks, 14, color)
	case sim.Launched:
		if share, running := s.progress(event, burstTicks); running {
			s.drawRing(sim.Circle{Centre: event.Position, Radius: 14 * (1 - share)}, 16, 0, color, "*")
		}
	}
}

// filled reports whether a pick-up took the boat's last seat.
func (s *scene) filled(pickUp sim.Event) bool {
	for _, event := range s.view.Events {
		if event.Kind == sim.PickedUp && event.Player == pickUp.Player && event.Tick > pickUp.Tick {
			return false
		}
	}
	return s.full(s.view.Boats[pickUp.Player])
}

// drawBurst throws a ring of specks out to a radius in units, fast at first.
func (s *scene) drawBurst(event sim.Event, duration sim.Tick, specks int, radius float64, color grid.Color) {
	if share, running := s.progress(event, duration); running {
		ring := sim.Circle{Centre: event.Position, Radius: radius * easeOut(share)}
		s.drawRing(ring, specks, noise(int(event.Tick), specks, 8), color, "*")
	}
}

// drawWavefront is a burst that starts as an unbroken ring, and thins out.
func (s *scene) drawWavefront(event sim.Event, duration sim.Tick, radius float64, color grid.Color) {
	if share, running := s.progress(event, duration); running {
		ring := sim.Circle{Centre: event.Position, Radius: radius * easeOut(share)}
		specks := 7 * ring.Radius * s.zoom() * min(2.2*(1-share), 1)
		if !s.pixels {
			specks /= 3
		}
		s.drawRing(ring, int(specks), 0, color, "*")
	}
}

// easeOut grows from 0.3 to 1, ever more slowly.
func easeOut(share float64) float64 { return 1 - 0.7*(1-share)*(1-share) }

// drawStar flashes behind a boat that took a blow.
func (s *scene) drawStar(event sim.Event, inner, outer grid.Color) {
	const rays, radius = 8, 13.0 // units
	share, running := s.progress(event, flashTicks)
	if !running || s.options.Steady {
		return
	}
	for p := range grid.Points(s.around(event.Position, radius)) {
		offset := s.place(p).Sub(event.Position)
		_, phase := math.Modf(math.Atan2(offset.Y, offset.X)/(2*math.Pi)*rays + rays)
		edge := radius * (1 - share*share/2) * (0.45 + 1.1*math.Abs(phase-0.5))
		switch out := offset.Len() / edge; {
		case out < 0.75:
			s.onWater(p, inner, "")
		case out < 1:
			s.onWater(p, outer, "*")
		}
	}
}

// drawSplinters scatters planks as far as a radius in units.
func (s *scene) drawSplinters(event sim.Event, radius float64, color grid.Color) {
	const planks = 12
	share, running := s.progress(event, 3*splashTicks)
	if !running {
		return
	}
	for i := range planks {
		flight := bearing(float64(i) / planks).Scale(radius * easeOut(share) * (0.6 + 0.4*noise(i, int(event.Tick), 9)))
		at := s.project(event.Position.Add(flight))
		s.speck(at, color, "x")
		s.speck(at.Add(image.Pt(i%2, 1-i%2)), s.wood, "")
	}
}

// drawDelivery hoists one person aboard, and lets off a rocket in the boat's colour.
func (s *scene) drawDelivery(event sim.Event, color grid.Color) {
	ship := s.view.Ship
	if share, running := s.progress(event, splashTicks); running {
		hop := ship.Centre.Sub(event.Position).Scale(share).Sub(physics.Vec{Y: 12 * share * (1 - share)})
		at := s.pixel(event.Position.Add(hop))
		s.speck(at, s.orange, "o")
		s.speck(at.Add(image.Pt(0, -1)), s.skins[0], "")
	}
	event.Position = ship.Centre.Add(bearing(0.3*noise(int(event.Tick), 0, 10) - 0.15).Scale(ship.Radius + 6))
	s.drawBurst(event, burstTicks, 8, 4, color)
}

// shake jolts the whole sea sideways for an instant, after the hardest blows.
func (s *scene) shake() {
	for _, event := range s.view.Events {
		_, running := s.progress(event, shakeTicks)
		// Among more boats rams are common, and would upset those who have no part in them.
		hard := event.Kind == sim.Wrecked || event.Kind == sim.Rammed && s.boats <= 2
		if !running || !hard || s.options.Steady {
			continue
		}
		for row := s.sea.Min.Y / pixelsPerRow; row < s.rows && s.columns > 0; row++ {
			cells := s.grid.Row(row)
			copy(cells[1:], cells)
		}
		return
	}
}
