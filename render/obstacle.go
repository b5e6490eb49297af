package render

import (
	"image"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	shallowsWidth = 1.3 // units
	clumpRadius   = 2.7 // pixels; a smaller reef has fewer crags
	ticksPerSurf  = 100
)

// crag is a spike of rock or ice, measured in the radii of the disc that it stands in.
type crag struct{ x, foot, height float64 }

func (s *scene) drawReefs() {
	for _, reef := range s.view.Reefs {
		if s.pixels {
			s.drawShallows(reef)
			s.drawRocks(reef)
			continue
		}
		for p := range s.disc(reef) {
			s.put(p, s.either("▲", "^"), grid.Style{Fg: s.rocks[3], Bg: s.rocks[1], Bold: true})
		}
	}
}

// drawShallows shows the disc that collides as bright water, with breakers along its edge.
func (s *scene) drawShallows(reef sim.Circle) {
	for p := range grid.Points(s.around(reef.Centre, reef.Radius+shallowsWidth)) {
		out := s.place(p).Sub(reef.Centre).Len() - reef.Radius
		if out > shallowsWidth {
			continue
		}
		switch {
		case out > 0.3/s.zoom():
			s.onWater(p, s.wave, "")
		case out > -0.7/s.zoom() && noise(p.X, p.Y, 2) < 0.6:
			s.plot(p, s.surf)
		default:
			s.plot(p, s.shallow)
		}
	}
}

func (s *scene) drawRocks(reef sim.Circle) {
	crags := []crag{{0.05, 0.3, 1.5}, {0.6, 0.5, 0.95}, {-0.55, 0.55, 1.15}, {0.1, 0.85, 0.7}}
	if reef.Radius*s.zoom() < clumpRadius {
		crags = []crag{{0, 0.7, 2}}
	}
	lean := 1.0
	if noise(int(reef.Centre.X), int(reef.Centre.Y), 3) < 0.5 {
		lean = -1
	}
	for _, crag := range crags { // the nearest last
		crag.x *= lean
		s.drawCrag(reef, crag, s.rocks, s.weed)
	}
}

func (s *scene) drawIcebergs() {
	for _, iceberg := range s.view.Icebergs {
		for p := range s.disc(iceberg.Circle) {
			if s.pixels {
				s.plot(p, s.ice[0]) // the part under water
			} else {
				s.put(p, string(icebergGlyph), s.label(s.ice[2]))
			}
		}
		if s.pixels {
			s.drawCrag(iceberg.Circle, crag{-0.2, 0.5, 1.9}, s.ice, s.ice[2])
			s.drawCrag(iceberg.Circle, crag{0.5, 0.6, 1.1}, s.ice, s.ice[2])
		}
	}
}

// drawCrag draws a spike that is lit from the west, in shades from dark to
// light, with specks of another colour along its foot.
func (s *scene) drawCrag(disc sim.Circle, c crag, shades [4]grid.Color, speckle grid.Color) {
	foot := s.pixel(disc.Centre.Add(physics.Vec{X: c.x, Y: c.foot}.Scale(disc.Radius)))
	height := max(round(c.height*disc.Radius*s.zoom()), 2)
	tip := foot.Add(image.Pt(0, 1-height))
	for p := range grid.Points(s.sea.Intersect(grid.Rect(tip.X-height, tip.Y, 2*height+1, height))) {
		down, east := p.Y-tip.Y, p.X-tip.X
		halfWidth := (down + 1) / 2
		if max(east, -east) > halfWidth || s.place(p).Sub(disc.Centre).Len() > disc.Radius+0.7/s.zoom() {
			continue
		}
		switch {
		case east == halfWidth && down > 0:
			s.plot(p, shades[0])
		case p.Y == foot.Y && noise(p.X-foot.X, height, 4) < 0.5:
			s.plot(p, speckle)
		case east > 0:
			s.plot(p, shades[1])
		case east == -halfWidth || down <= height/4:
			s.plot(p, shades[3])
		default:
			s.plot(p, shades[2])
		}
	}
}

// drawSurf breaks round each reef, here and there.
func (s *scene) drawSurf() {
	if !s.pixels {
		return
	}
	for i, reef := range s.view.Reefs {
		radius := reef.Radius + 0.5/s.zoom()
		for speck := range min(int(radius*s.zoom()), 20) {
			beat := (int(s.view.Tick) + speck*37) / ticksPerSurf
			s.onWater(s.project(reef.Centre.Add(bearing(noise(i, speck, beat)).Scale(radius))), s.foam, "")
		}
	}
}

// drawRafts draws each as an orange ring full of heads.
func (s *scene) drawRafts() {
	for _, raft := range s.view.Rafts {
		inside, seated := raft.Radius-1/s.zoom(), 0
		for p := range s.disc(raft.Circle) {
			switch {
			case !s.pixels:
				s.put(p, string(raftGlyph), s.label(s.orange))
			case s.place(p).Sub(raft.Centre).Len() > inside:
				s.plot(p, s.orange)
			case (p.X+p.Y)%2 == 0 && seated < raft.People*max(round(s.zoom()), 1):
				s.plot(p, s.skins[0])
				seated++
			default:
				s.plot(p, s.planks)
			}
		}
	}
}
