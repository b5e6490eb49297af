package render

import (
	"image"
	"strings"

	"github.com/castaways/castaways/physics"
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
		if s.view.Hidden(passenger.Position) {
			continue
		}
		if s.pixels {
			s.drawVest(passenger)
		} else {
			s.drawTextPassenger(passenger)
		}
	}
}

// drawPassengerFigures draws all but the vests. It comes before the boats, whose
// outlines must stay clean in a crowd.
func (s *scene) drawPassengerFigures() {
	for _, passenger := range s.view.Passengers {
		if s.view.Hidden(passenger.Position) {
			continue
		}
		if s.pixels {
			s.drawPassengerFigure(passenger)
		}
		if passenger.Captain {
			s.drawCaptain(passenger)
		}
	}
}

// drawCaptain gives a passenger a halo, and in pixels a white cap.
func (s *scene) drawCaptain(captain sim.Passenger) {
	s.drawHalo(captain.Position, captainHalo)
	if !s.pixels {
		return
	}
	at := s.pixel(captain.Position)
	if s.zoom() < largeZoom {
		s.fill(grid.Rect(-1, -2, 3, 1).Add(at), s.white)
		s.fill(grid.Rect(-1, 0, 3, 1).Add(at), s.gold)
	} else {
		s.fill(grid.Rect(-1, -4, 4, 2).Add(at), s.white)
	}
}

// drawVest colours one pixel or, if a letter is in its cell, the background of that letter.
func (s *scene) drawVest(passenger sim.Passenger) {
	at := s.pixel(passenger.Position)
	if cell := s.cell(at); cell != nil && cell.IsText() && cell.Glyph != " " {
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

// drawPassengerFigure draws what surrounds a life vest: a head, and ripples if there is room.
func (s *scene) drawPassengerFigure(passenger sim.Passenger) {
	at, skin := s.pixel(passenger.Position), s.skins[uint(passenger.ID)%uint(len(s.skins))]
	zoom, ripple := s.zoom(), s.wave
	if zoom >= foamZoom {
		ripple = s.foam
	}
	if zoom >= rippleZoom {
		s.plotBehind(at.Add(image.Pt(-1, 0)), ripple)
		s.plotBehind(at.Add(image.Pt(1, 0)), ripple)
	}
	s.plotBehind(at.Add(image.Pt(0, -1)), skin)
	if zoom < largeZoom {
		return
	}
	s.fill(grid.Rect(0, -3, 2, 1).Add(at), s.brown)
	s.fill(grid.Rect(0, -2, 2, 2).Add(at), skin)
	s.fill(grid.Rect(-1, 0, 4, 1).Add(at), s.vest(passenger))
	s.fill(grid.Rect(-1, 1, 4, 1).Add(at), s.wave)
	if waving := (int(s.view.Tick)+17*int(passenger.ID))/ticksPerWave%3 == 0; waving {
		s.plotBehind(at.Add(image.Pt(3, -1)), skin)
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

// nearestFirst are the steps to a cell itself, and to the eight around it.
var nearestFirst = [...]image.Point{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}

// findCell searches a passenger's own cell and then the eight around it.
func (s *scene) findCell(passenger sim.Passenger, free func(grid.Cell) bool) (at image.Point, found bool) {
	home := s.pixel(passenger.Position)
	for _, step := range nearestFirst {
		if at := home.Add(image.Pt(step.X, step.Y*pixelsPerRow)); at.In(s.sea) && free(s.grid.At(cellOf(at))) {
			return at, true
		}
	}
	return home, false
}

// drawHalo circles the liner's captain, wherever he is.
func (s *scene) drawHalo(centre physics.Vec, radius float64) {
	turn := s.pulse()
	for _, dash := range [...]float64{0, 0.2, 0.4} {
		s.drawRing(sim.Circle{Centre: centre, Radius: radius}, 6, turn+dash, s.gold, "*")
	}
}
