package render

import (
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
	for y := s.sea.first.y; y <= s.sea.last.y; y += pixelsPerRow {
		upper, lower := s.lanterns(y, reach), s.lanterns(y+1, reach)
		s.drawFogRow(y, &upper, &lower)
	}
	loom := func(thing sim.Circle) {
		for p := range s.disc(thing) {
			if light := s.lanterns(p.y, reach); !light.shinesOn(p.x) {
				s.speck(p, s.shadow, "?")
			}
		}
	}
	for obstacle := range s.obstacles {
		loom(obstacle)
	}
	for _, raft := range s.view.Rafts {
		loom(raft.Circle)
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
	for x := s.sea.first.x; x <= s.sea.last.x; x++ {
		if along := x + y*y*3; x == s.sea.first.x || along%wisp == 0 {
			fog = s.fogCell(noise(along/wisp, y, 11))
		}
		switch litAbove, litBelow := upper.shinesOn(x), lower.shinesOn(x); {
		case !litAbove && !litBelow:
			s.grid.Set(x, y/pixelsPerRow, fog)
		case !s.pixels:
		case !litAbove:
			s.plot(point{x, y}, s.fog[0])
		case !litBelow:
			s.plot(point{x, y + 1}, s.fog[0])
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
	south := s.place(point{0, y}).Y
	for i := range s.figures() {
		boat := &s.fleet[i].Boat
		if away := south - boat.Position.Y; math.Abs(away) < reach && !boat.Out {
			half := math.Sqrt(reach*reach - away*away)
			row[i].from = s.sea.first.x + round((boat.Position.X-half)*s.scale.X)
			row[i].until = s.sea.first.x + round((boat.Position.X+half)*s.scale.X)
		}
	}
	return row
}
