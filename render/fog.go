package render

import (
	"image"
	"math"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// fogRollingTicks is how long fog takes to close in on the lanterns, and to draw back at its end.
// A slow link could not carry the whole change at once.
const fogRollingTicks = 40

// drawFog covers all but the boats' lanterns. Solid things loom through it.
func (s *scene) drawFog() {
	if !s.view.Running(sim.FogFalls) {
		return
	}
	reach := s.view.Rules.Gale.LanternRange * (4 - 3*s.fogClosure())
	for y := s.sea.Min.Y; y < s.sea.Max.Y; y += pixelsPerRow {
		upper, lower := s.lanterns(y, reach), s.lanterns(y+1, reach)
		s.drawFogRow(y, &upper, &lower)
	}
	for obstacle := range s.view.Obstacles() {
		if obstacle.Kind == sim.ShipObstacle {
			continue // she is drawn in full, over the fog
		}
		for p := range s.disc(obstacle.Circle) {
			if light := s.lanterns(p.Y, reach); !light.shinesOn(p.X) {
				s.speck(p, s.shadow, "?")
			}
		}
	}
}

// fogClosure is 0 as fog begins or ends, and 1 while it is closed in.
func (s *scene) fogClosure() float64 {
	var ticks sim.Tick
	for _, h := range s.view.Happenings {
		if h.Kind == sim.FogFalls {
			ticks = max(ticks, min(s.view.Tick-h.Start, h.End-s.view.Tick, fogRollingTicks))
		}
	}
	return float64(ticks) / fogRollingTicks
}

func (s *scene) drawFogRow(y int, upper, lower *lights) {
	const wisp = 11 // pixels
	var fog grid.Cell
	for x := s.sea.Min.X; x < s.sea.Max.X; x++ {
		if along := x + y*y*3; x == s.sea.Min.X || along%wisp == 0 {
			fog = s.fogCell(noise(along/wisp, y, 11))
		}
		switch litAbove, litBelow := upper.shinesOn(x), lower.shinesOn(x); {
		case !litAbove && !litBelow:
			s.grid.Set(x, y/pixelsPerRow, fog)
		case s.pixels && !litAbove:
			s.plot(image.Pt(x, y), s.fog[0])
		case s.pixels && !litBelow:
			s.plot(image.Pt(x, y+1), s.fog[0])
		}
	}
}

func (s *scene) fogCell(chance float64) grid.Cell {
	switch {
	case !s.pixels:
		return grid.Cell{Glyph: s.either("░", string(fogGlyph)), Style: grid.Style{Fg: s.grey, Bg: s.deep}}
	case chance < 0.25:
		return grid.Halves(s.fog[1], s.fog[0])
	case chance < 0.5:
		return grid.Halves(s.fog[0], s.fog[1])
	}
	return grid.Halves(s.fog[0], s.fog[0])
}

// lights are the stretches of one row of pixels that the boats' lanterns reach.
type lights [sim.MaxBoats]struct{ from, until int }

func (l *lights) shinesOn(x int) bool {
	for _, lit := range l {
		if lit.from <= x && x < lit.until {
			return true
		}
	}
	return false
}

func (s *scene) lanterns(y int, reach float64) (row lights) {
	south := s.place(image.Pt(0, y)).Y
	for i := range s.figures() {
		boat := &s.fleet[i].Boat
		if away := south - boat.Position.Y; math.Abs(away) < reach && !boat.Out {
			half := math.Sqrt(reach*reach - away*away)
			row[i].from = s.sea.Min.X + round((boat.Position.X-half)*s.scale.X)
			row[i].until = s.sea.Min.X + round((boat.Position.X+half)*s.scale.X)
		}
	}
	return row
}
