package render

import (
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	shallowsWidth = 2.2 // units
	ticksPerSurf  = 50
)

func (s *scene) drawReefs() {
	for _, reef := range s.view.Reefs {
		if s.pixels {
			s.drawShallows(reef)
			s.drawPixelReef(reef)
		} else {
			s.drawTextReef(reef)
		}
	}
}

// drawShallows rings a reef with pale water, in which surf comes and goes.
func (s *scene) drawShallows(reef sim.Circle) {
	for p := range s.around(reef.Centre, reef.Radius+shallowsWidth).points {
		out := (s.place(p).Sub(reef.Centre).Len() - reef.Radius) / shallowsWidth
		chance := noise(p.x, p.y, 2)
		beat := (int(s.view.Tick) + int(chance*8*ticksPerSurf)) / ticksPerSurf
		switch {
		case out < 0.45 && noise(p.x, p.y, beat) < 0.16:
			s.plot(p, s.foam)
		case out < 0.65:
			s.plot(p, s.shallow)
		case out < 0.8+chance/4:
			s.plot(p, s.calm)
		}
	}
}

// drawPixelReef fills a reef with dark rock, and stands spikes of coral on it.
func (s *scene) drawPixelReef(reef sim.Circle) {
	area, centre := s.around(reef.Centre, reef.Radius), s.pixel(reef.Centre)
	for p := range area.points {
		if p != centre && s.place(p).Sub(reef.Centre).Len() > reef.Radius {
			continue
		}
		s.plot(p, s.coralShade)
		// Spikes stand on a slanted lattice, so that no two merge into a lump.
		if p == centre || (p.x-centre.x+2*(p.y-centre.y))%5 == 0 || noise(p.x, p.y, 3) < 0.06 {
			s.plot(p, s.coral)
			s.plot(p.add(0, -1), s.coralTip)
		} else if noise(p.x, p.y, 4) < 0.3 {
			s.plot(p, s.coral)
		}
	}
}

func (s *scene) drawTextReef(reef sim.Circle) {
	centre := s.pixel(reef.Centre)
	for p := range s.around(reef.Centre, reef.Radius).points {
		if p != centre && s.place(p).Sub(reef.Centre).Len() > reef.Radius-0.25 {
			continue
		}
		glyph, style := "^", grid.Style{Fg: s.coralTip, Bg: s.coralShade, Bold: true}
		if s.coralShade == s.coral { // too few colours for both
			style.Fg, style.Bg = s.coral, s.deep
		}
		if noise(p.x, p.y/pixelsPerRow, 3) < 0.4 {
			glyph = s.either("▲", "^")
		}
		s.put(p, glyph, style)
	}
}
