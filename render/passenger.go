package render

import (
	"strings"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	ticksPerStroke = 45
	// From this many pixels per unit there is room for ripples, and for arms.
	rippleZoom, armsZoom = 0.65, 1.45
)

func (s *scene) drawPassengers() {
	if !s.pixels {
		for _, passenger := range s.view.Passengers {
			s.drawTextPassenger(passenger)
		}
		return
	}
	for _, passenger := range s.view.Passengers {
		s.drawSwimmer(passenger)
	}
	// Vests again, so that in a crowd nobody is lost under a neighbour.
	for _, passenger := range s.view.Passengers {
		s.plot(s.pixel(passenger.Position), s.vest(passenger))
	}
}

// vest is white, or red on someone who cannot be picked up yet.
func (s *scene) vest(passenger sim.Passenger) grid.Color {
	if passenger.Spilled {
		return s.alarm
	}
	return s.white
}

// drawSwimmer draws a head above a life vest.
func (s *scene) drawSwimmer(passenger sim.Passenger) {
	at, skin := s.pixel(passenger.Position), s.skins[uint(passenger.ID)%uint(len(s.skins))]
	s.plot(at.add(0, -1), skin)
	switch zoom := s.zoom(); {
	case zoom >= armsZoom:
		waving := 1 - 2*((int(s.view.Tick)+7*int(passenger.ID))/ticksPerStroke&1)
		s.plot(at.add(-1, 0), s.vest(passenger))
		s.plot(at.add(1, 0), s.vest(passenger))
		s.plot(at.add(2*waving, -1), skin)
		s.plot(at.add(-2*waving, 0), skin)
		for dx := -1; dx <= 1; dx++ {
			s.plot(at.add(dx, 1), s.wave)
		}
	case zoom >= rippleZoom:
		s.plot(at.add(-1, 0), s.wave)
		s.plot(at.add(1, 0), s.wave)
	}
}

// drawTextPassenger steps aside if someone is in the cell already.
func (s *scene) drawTextPassenger(passenger sim.Passenger) {
	home := s.pixel(passenger.Position)
	for _, step := range [...]point{{0, 0}, {1, 0}, {-1, 0}, {0, 2}, {0, -2}, {1, 2}, {-1, -2}, {-1, 2}, {1, -2}} {
		at := home.add(step.x, step.y)
		if s.sea.contains(at) && !strings.ContainsAny(s.grid.At(at.cell()).Glyph, passengerGlyphs) {
			s.put(at, passengerGlyphs[passenger.Build:][:1], grid.Style{Fg: s.vest(passenger), Bg: s.deep, Bold: true})
			return
		}
	}
}
