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

func (c *canvas) drawReefs() {
	for _, reef := range c.view.Reefs {
		if c.pixels {
			c.drawShallows(reef)
			continue
		}
		for p := range c.disc(reef) {
			c.put(p, c.either("▲", "^"), grid.Style{Fg: c.rocks[3], Bg: c.rocks[1], Bold: true})
		}
	}
	if !c.pixels {
		return
	}
	for _, reef := range c.view.Reefs {
		if !c.drawWalls(reef, false) {
			c.drawRocks(reef)
		}
	}
	for _, reef := range c.view.Reefs {
		c.drawWalls(reef, true)
	}
}

// drawWalls joins a reef to each that is too close for a swimmer to pass between them,
// and reports whether there is any. It draws their dark sides, or the stones on top.
func (c *canvas) drawWalls(reef sim.Circle, top bool) (joined bool) {
	const stone = 3 // pixels
	for _, next := range c.view.Reefs {
		way, reach := next.Centre.Sub(reef.Centre), reef.Radius+next.Radius+2*c.view.Rules.Passengers.Radius+1e-6
		if next == reef || way.Dot(way) > reach*reach {
			continue
		}
		joined = true
		covers := func(p image.Point) bool {
			offset := c.place(p).Sub(reef.Centre)
			along := clamp(offset.Dot(way)/max(way.Dot(way), 1e-9), 0, 1)
			return offset.Len() <= reef.Radius || offset.Sub(way.Scale(along)).Len() <= min(reef.Radius, next.Radius)
		}
		for p := range grid.Points(c.around(reef.Centre, 1.5*reef.Radius+1)) {
			if !covers(p) {
				continue
			}
			if !top {
				c.plot(p, c.rocks[1])
			} else if covers(p.Add(image.Pt(0, 1))) {
				c.plot(p, c.rocks[2+int(1.8*noise((p.X+2*p.Y)/stone, p.Y, 17))])
			}
		}
	}
	return joined
}

// drawShallows shows the disc that collides as bright water, with breakers along its edge.
func (c *canvas) drawShallows(reef sim.Circle) {
	for p := range grid.Points(c.around(reef.Centre, reef.Radius+shallowsWidth)) {
		out := c.place(p).Sub(reef.Centre).Len() - reef.Radius
		if out > shallowsWidth {
			continue
		}
		switch {
		case out > 0.3/c.zoom():
			c.onWater(p, c.wave, "")
		case out > -0.7/c.zoom() && noise(p.X, p.Y, 2) < 0.6:
			c.plot(p, c.surf)
		default:
			c.plot(p, c.shallow)
		}
	}
}

func (c *canvas) drawRocks(reef sim.Circle) {
	crags := []crag{{0.05, 0.3, 1.5}, {0.6, 0.5, 0.95}, {-0.55, 0.55, 1.15}, {0.1, 0.85, 0.7}}
	if reef.Radius*c.zoom() < clumpRadius {
		crags = []crag{{0, 0.7, 2}}
	}
	lean := 1.0
	if noise(int(reef.Centre.X), int(reef.Centre.Y), 3) < 0.5 {
		lean = -1
	}
	for _, crag := range crags { // the nearest last
		crag.x *= lean
		c.drawCrag(reef, crag, c.rocks, c.weed)
	}
}

func (c *canvas) drawIcebergs() {
	for _, iceberg := range c.view.Icebergs {
		for p := range c.disc(iceberg.Circle) {
			if c.pixels {
				c.plot(p, c.ice[0]) // the part under water
			} else {
				c.put(p, string(icebergGlyph), c.label(c.ice[2]))
			}
		}
		if c.pixels {
			c.drawCrag(iceberg.Circle, crag{-0.2, 0.5, 1.9}, c.ice, c.ice[2])
			c.drawCrag(iceberg.Circle, crag{0.5, 0.6, 1.1}, c.ice, c.ice[2])
		}
	}
}

// drawCrag draws a spike that is lit from the west, in shades from dark to
// light, with specks of another colour along its foot.
func (c *canvas) drawCrag(disc sim.Circle, spike crag, shades [4]grid.Color, speckle grid.Color) {
	foot := c.pixel(disc.Centre.Add(physics.Vec{X: spike.x, Y: spike.foot}.Scale(disc.Radius)))
	height := max(round(spike.height*disc.Radius*c.zoom()), 2)
	tip := foot.Add(image.Pt(0, 1-height))
	for p := range grid.Points(c.sea.Intersect(grid.Rect(tip.X-height, tip.Y, 2*height+1, height))) {
		down, east := p.Y-tip.Y, p.X-tip.X
		halfWidth := (down + 1) / 2
		if max(east, -east) > halfWidth || c.place(p).Sub(disc.Centre).Len() > disc.Radius+0.7/c.zoom() {
			continue
		}
		switch {
		case east == halfWidth && down > 0:
			c.plot(p, shades[0])
		case p.Y == foot.Y && noise(p.X-foot.X, height, 4) < 0.5:
			c.plot(p, speckle)
		case east > 0:
			c.plot(p, shades[1])
		case east == -halfWidth || down <= height/4:
			c.plot(p, shades[3])
		default:
			c.plot(p, shades[2])
		}
	}
}

// drawSurf breaks round each reef, here and there.
func (c *canvas) drawSurf() {
	if !c.pixels {
		return
	}
	for i, reef := range c.view.Reefs {
		radius := reef.Radius + 0.5/c.zoom()
		for speck := range min(int(radius*c.zoom()), 20) {
			beat := (int(c.view.Tick) + speck*37) / ticksPerSurf
			c.onWater(c.project(reef.Centre.Add(bearing(noise(i, speck, beat)).Scale(radius))), c.foam, "")
		}
	}
}

// drawRafts draws each as an orange ring full of heads.
func (c *canvas) drawRafts() {
	for _, raft := range c.view.Rafts {
		inside, heads := raft.Radius-1/c.zoom(), c.peopleOn(raft)*max(round(c.zoom()), 1)
		for p := range c.disc(raft.Circle) {
			switch {
			case !c.pixels:
				c.put(p, string(raftGlyph), c.label(c.orange))
			case c.place(p).Sub(raft.Centre).Len() > inside:
				c.plot(p, c.orange)
			case (p.X+p.Y)%2 == 0 && heads > 0:
				c.plot(p, c.skins[0])
				heads--
			default:
				c.plot(p, c.planks)
			}
		}
	}
}
