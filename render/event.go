package render

import (
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// How long each part of an event's animation lasts. None outlives sim.EventTicks.
const (
	shakeTicks  = 8
	flashTicks  = 16
	splashTicks = 20
	burstTicks  = 36
	pointsTicks = 42
	debrisTicks = 60
	alarmTicks  = 90
)

// ticksPerPose holds an animation still for two frames, which halves what a terminal is sent.
const ticksPerPose = 4

// progress returns how far an event is through an animation, and whether it still runs.
func (s *scene) progress(event sim.Event, duration sim.Tick) (share float64, running bool) {
	age := s.view.Tick - event.Tick
	return float64(age-age%ticksPerPose) / float64(duration), 0 <= age && age < duration
}

// markEvent shows where something has just happened. Each kind has a shape of
// its own: a ram is a star and a shock wave, a crash is splinters, a full boat is a ring.
func (s *scene) markEvent(event sim.Event, show func(mark)) {
	if !s.hasBoat(event.Player) {
		return
	}
	// spread shows a mark that grows to a radius, fast at first, and fades.
	spread := func(shape shape, duration sim.Tick, radius float64, color grid.Color) {
		if share, running := s.progress(event, duration); running {
			show(mark{
				shape: shape, at: event.Position, radius: radius * (1 - 0.7*(1-share)*(1-share)), fade: share,
				count: 10, seed: int(event.Tick), spreads: true, color: color, glyph: "*",
			})
		}
	}
	// flash is at its largest at once, which gives a blow its weight.
	flash := func(radius float64) {
		if share, running := s.progress(event, flashTicks); running && !s.options.Steady {
			radius *= 1 - share*share/2
			show(mark{shape: star, at: event.Position, radius: radius, fade: share, color: s.rust, glyph: "*"})
		}
	}
	shade := s.shades[event.Player]
	switch event.Kind {
	case sim.PickedUp:
		spread(dots, splashTicks, 7, s.foam)
		if s.filled(event) {
			spread(ring, splashTicks, 12, s.foam)
		}
	case sim.Delivered:
		if share, running := s.progress(event, splashTicks); running {
			hop := s.view.Ship.Centre.Sub(event.Position).Scale(share).Sub(physics.Vec{Y: 12 * share * (1 - share)})
			show(mark{shape: hoisted, at: event.Position.Add(hop), seed: int(event.Tick), color: s.orange, glyph: "o"})
		}
	case sim.Grounded:
		spread(dots, splashTicks, 7, s.foam)
	case sim.Rammed:
		spread(ring, splashTicks, 20, s.foam)
		flash(13)
		spread(splinters, burstTicks, 12, s.wood)
	case sim.Crashed:
		flash(11)
		spread(splinters, debrisTicks, 12, s.wood)
	case sim.Wrecked:
		spread(ring, 2*burstTicks, 18, s.foam)
		flash(13)
		spread(splinters, debrisTicks, 16, shade)
	case sim.FullLoad, sim.LifeWon:
		spread(ring, burstTicks, 16, shade)
	case sim.CaptainSaved:
		spread(ring, 2*burstTicks, 24, s.gold)
	case sim.Launched:
		if share, running := s.progress(event, burstTicks); running {
			show(mark{shape: dots, at: event.Position, radius: 14 * (1 - share), count: 16, color: shade, glyph: "*"})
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

// lastBlow returns the harm that a boat has just come to.
func (s *scene) lastBlow(player sim.Player) (blow sim.Event, struck bool) {
	for _, event := range slices.Backward(s.view.Events) {
		_, running := s.progress(event, alarmTicks)
		if running && event.Player == player && harmNames[event.Kind] != "" {
			return event, true
		}
	}
	return blow, false
}

// shaking returns how far the hardest blows throw the whole sea: one way, and then less far back.
func (s *scene) shaking() physics.Vec {
	for _, event := range s.view.Events {
		// Among more boats rams are common, and would upset those who have no part in them.
		hard := event.Kind == sim.Wrecked || event.Kind == sim.Rammed && s.boats <= 2
		if share, running := s.progress(event, shakeTicks); running && hard && !s.options.Steady {
			return physics.Vec{X: 2 - 6*share}
		}
	}
	return physics.Vec{}
}
