package render

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	shallowsWidth = 2.2 // units
	clumpRadius   = 2.2 // pixels; a smaller reef is a single tooth
	ticksPerSurf  = 100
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
		case out < 0.3 && out > -0.3 && noise(p.x, p.y, beat) < 0.3:
			s.plot(p, s.foam)
		case out < 0.65:
			s.plot(p, s.shallow)
		case out < 0.8+chance/4:
			s.plot(p, s.calm)
		}
	}
}

// drawPixelReef stands a clump of jagged teeth on a reef, the nearest last.
func (s *scene) drawPixelReef(reef sim.Circle) {
	centre, radius := s.pixel(reef.Centre), reef.Radius*s.zoom()
	type tooth struct{ x, foot, height float64 } // in radii
	teeth := []tooth{{0.1, 0.3, 1.6}, {0.62, 0.5, 1.0}, {-0.55, 0.6, 1.2}, {0.15, 0.9, 0.8}}
	if radius < clumpRadius {
		teeth = []tooth{{0, 0.7, 2.2}}
	}
	lean := 1.0
	if noise(int(reef.Centre.X), int(reef.Centre.Y), 3) < 0.5 {
		lean = -1
	}
	for _, tooth := range teeth {
		foot := centre.toward(s.stretch(physics.Vec{X: tooth.x * lean, Y: tooth.foot}.Scale(reef.Radius)))
		s.drawTooth(foot, max(round(tooth.height*radius), 2))
	}
}

// drawTooth draws a spike of coral that is lit from the west.
func (s *scene) drawTooth(foot point, height int) {
	tip := foot.add(0, 1-height)
	for p := range s.sea.overlap(box{tip.add(-height, 0), foot.add(height, 0)}).points {
		switch down, east := p.y-tip.y, p.x-tip.x; {
		case max(east, -east) > (down+1)/2:
		case east == 0 && down <= height/4:
			s.plot(p, s.coralTip)
		case east > down/2:
			s.plot(p, s.rock)
		case -east > down/2:
		case east <= 0:
			s.plot(p, s.coral)
		default:
			s.plot(p, s.coralShade)
		}
	}
}

func (s *scene) drawTextReef(reef sim.Circle) {
	for p := range s.disc(reef) {
		glyph, style := "^", grid.Style{Fg: s.coral, Bg: s.rock, Bold: true}
		if noise(p.x, p.y/pixelsPerRow, 3) < 0.4 {
			glyph = s.either("▲", "^")
		}
		s.put(p, glyph, style)
	}
}
