package render

import (
	"strings"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	captainHalo  = 4.5 // units
	ticksPerWave = 45  // of an arm
	// From this many pixels per unit there is room for ripples, for foam and for a larger figure.
	rippleZoom, foamZoom, largeZoom = 0.65, 0.85, 1.55
)

// drawPassengers marks where each one is, with a life vest or in text a glyph.
func (s *scene) drawPassengers() {
	for _, passenger := range s.view.Passengers {
		switch {
		case s.view.Hidden(passenger.Position):
		case s.pixels:
			s.drawVest(passenger)
		default:
			s.drawTextPassenger(passenger)
		}
	}
}

// drawSwimmers comes before the boats, whose outlines must stay clean in a crowd.
func (s *scene) drawSwimmers() {
	for _, passenger := range s.view.Passengers {
		if s.view.Hidden(passenger.Position) {
			continue
		}
		if s.pixels {
			s.drawSwimmer(passenger)
		}
		if passenger.Captain {
			s.drawCaptain(passenger)
		}
	}
}

// drawCaptain gives a swimmer a halo, and in pixels a white cap.
func (s *scene) drawCaptain(captain sim.Passenger) {
	s.drawHalo(captain.Position, captainHalo)
	at := s.pixel(captain.Position)
	switch {
	case !s.pixels:
	case s.zoom() < largeZoom:
		s.fill(box{at.add(-1, -2), at.add(1, -2)}, s.white)
		s.fill(box{at.add(-1, 0), at.add(1, 0)}, s.gold)
	default:
		s.fill(box{at.add(-1, -4), at.add(2, -3)}, s.white)
	}
}

// drawVest shows through any letter in its cell, and leaves that legible.
func (s *scene) drawVest(passenger sim.Passenger) {
	at := s.pixel(passenger.Position)
	if cell := s.cell(at); cell != nil && isText(cell) && cell.Glyph != " " {
		s.put(at, cell.Glyph, s.label(s.vest(passenger)))
		return
	}
	s.plot(at, s.vest(passenger))
}

// vest is dull on someone who cannot be picked up yet.
func (s *scene) vest(passenger sim.Passenger) grid.Color {
	switch {
	case passenger.Spilled:
		return s.foam
	case passenger.Captain:
		return s.gold
	case s.pixels:
		return s.orange
	}
	return s.white
}

// drawSwimmer draws what surrounds a life vest: a head, and ripples if there is room.
func (s *scene) drawSwimmer(passenger sim.Passenger) {
	at, skin := s.pixel(passenger.Position), s.skins[uint(passenger.ID)%uint(len(s.skins))]
	zoom, ripple := s.zoom(), s.wave
	if zoom >= foamZoom {
		ripple = s.foam
	}
	if zoom >= rippleZoom {
		s.plotBehind(at.add(-1, 0), ripple)
		s.plotBehind(at.add(1, 0), ripple)
	}
	s.plotBehind(at.add(0, -1), skin)
	if zoom < largeZoom {
		return
	}
	s.fill(box{at.add(0, -3), at.add(1, -3)}, s.brown)
	s.fill(box{at.add(0, -2), at.add(1, -1)}, skin)
	s.fill(box{at.add(-1, 0), at.add(2, 0)}, s.vest(passenger))
	s.fill(box{at.add(-1, 1), at.add(2, 1)}, s.wave)
	if waving := (int(s.view.Tick)+17*int(passenger.ID))/ticksPerWave%3 == 0; waving {
		s.plotBehind(at.add(3, -1), skin)
	}
}

// drawTextPassenger takes the nearest cell that holds nothing of note, or
// failing that, nobody else.
func (s *scene) drawTextPassenger(passenger sim.Passenger) {
	isPlain := func(cell grid.Cell) bool { return !cell.Bold && cell.Style != s.label(cell.Bg) }
	isVacant := func(cell grid.Cell) bool { return !strings.ContainsAny(cell.Glyph, passengerGlyphs+captainGlyph) }
	at, found := s.findCell(passenger, isPlain)
	if !found {
		at, _ = s.findCell(passenger, isVacant)
	}
	s.put(at, passengerGlyph(passenger), grid.Style{Fg: s.vest(passenger), Bg: s.deep, Bold: true})
}

// findCell searches a passenger's own cell and then the eight around it.
func (s *scene) findCell(passenger sim.Passenger, free func(grid.Cell) bool) (at point, found bool) {
	home := s.pixel(passenger.Position)
	for _, step := range [...]point{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}} {
		if at := home.add(step.x, step.y*pixelsPerRow); s.sea.contains(at) && free(s.grid.At(at.cell())) {
			return at, true
		}
	}
	return home, false
}
