package art

import (
	"image"
	"math"

	"github.com/castaways/castaways/render/grid"
)

// Weather covers the sea with tiles of so many cells, which join without a seam.
// The anchor of a tile is its top left corner.
const (
	TileColumns = 60
	TileRows    = 16
)

// tile returns a pen whose 1 is a column across and half a row down.
func tile(cell image.Point) pen {
	return newPen(image.Rect(0, 0, TileColumns*cell.X, TileRows*cell.Y), xy(float64(cell.X), float64(cell.Y)/2), white)
}

// Fog is a tile of cloud.
type Fog struct {
	Color grid.Color
	Thick bool // or else it is only wisps
}

// Paint implements [grid.Image].
func (f Fog) Paint(cell image.Point) *image.RGBA {
	const width, height, shades = 2 * TileColumns, 4 * TileRows, 32
	// Each sample is blended with those a tile away, so that opposite edges match.
	var cloud [height + 1][width + 1]float64
	for at := range grid.Points(image.Rect(0, 0, width+1, height+1)) {
		billow := func(left, up int) float64 {
			x, y := float64(at.X-left)/30, float64(at.Y-up)/17
			return noise(x, y, 20) + 0.7*math.Abs(noise(2.3*x, 2.3*y, 21)) + 0.3*math.Abs(noise(5*x, 5*y, 22))
		}
		row := func(up int) float64 { return lerp(billow(0, up), billow(width, up), float64(at.X)/width) }
		cloud[at.Y][at.X] = lerp(row(0), row(height), float64(at.Y)/height)
	}
	swatch := newPen(image.Rect(0, 0, shades, 1), vec{}, white)
	for shade := range shades {
		t := float64(shade) / shades
		if f.Thick {
			swatch.dab(shade, 0, paint(f.Color).darker(0.2).lighter(0.45*t).thin(0.8+0.2*t))
		} else {
			swatch.dab(shade, 0, paint(f.Color).lighter(0.3).thin(0.42*ramp(0.3, 1, t)))
		}
	}
	paper := tile(cell).paper
	for at := range grid.Points(paper.Rect) {
		x, y := float64(at.X*width)/float64(paper.Rect.Dx()), float64(at.Y*height)/float64(paper.Rect.Dy())
		i, j := int(x), int(y)
		x, y = x-float64(i), y-float64(j)
		value := lerp(lerp(cloud[j][i], cloud[j][i+1], x), lerp(cloud[j+1][i], cloud[j+1][i+1], x), y)
		shade := min(max(int((0.33+0.65*value)*shades), 0), shades-1)
		copy(paper.Pix[paper.PixOffset(at.X, at.Y):], swatch.paper.Pix[4*shade:][:4])
	}
	return paper
}

// Clearing is the pool of open water round a boat in fog.
type Clearing struct {
	Stage
	Radius float64
	Water  grid.Color
}

// Paint implements [grid.Image].
func (c Clearing) Paint(cell image.Point) *image.RGBA {
	p := c.onSea(cell, c.Radius, 1.3).shining()
	p.wash(1.3, func(place vec) ink {
		out := place.Len()
		if 0.6 < out && out < 1.3 {
			out += 0.1 * noise(3.5*place.X, 4.5*place.Y, 23)
		}
		return paint(c.Water).thin(ramp(1.2, 0.75, out))
	})
	return p.done()
}

// Glow is a lamp's light on the water.
type Glow struct {
	Stage
	Radius float64
}

// Paint implements [grid.Image].
func (g Glow) Paint(cell image.Point) *image.RGBA {
	p := g.onSea(cell, g.Radius, 1)
	p.glow(paint(0xffc866).thin(0.75), 1)
	return p.done()
}

// Rain is a tile of falling drops, and of the rings that they make.
type Rain struct {
	Color grid.Color
	Frame int
}

// Paint implements [grid.Image].
func (r Rain) Paint(cell image.Point) *image.RGBA {
	p := tile(cell)
	for i := range 30 {
		p := p.at(xy(1+chance(i, 1)*(TileColumns-7), 9+chance(i, 2)*(2*TileRows-10)))
		if i%4 == 0 { // or no rain would fall along the top
			p = p.at(xy(0, -5))
		}
		t := math.Mod(share(r.Frame)+chance(i, 3), 1)
		if high := 10 * (0.6 - t); high > 0 {
			p.at(xy(0.4*high, -high)).fill(paint(r.Color).thin(0.5), poly(0, 0, 0.5, -1.2, 1, -2.5).brush(0.14))
		} else {
			p.fill(paint(r.Color).thin(1.2*(1-t)), oval(0, 0, 2*(t-0.5), t-0.5).outline(0.11))
		}
	}
	return p.paper
}

// Flash is a tile of even light.
type Flash struct{ Opacity float64 }

// Paint implements [grid.Image].
func (f Flash) Paint(cell image.Point) *image.RGBA {
	p := tile(cell)
	p.fill(paint(0xdfe8ff).thin(f.Opacity), box(0, 0, TileColumns, 2*TileRows, 0))
	return p.paper
}

// Lightning is a bolt that strikes its anchor.
type Lightning struct{}

// Paint implements [grid.Image].
func (Lightning) Paint(cell image.Point) *image.RGBA {
	size := float64(cell.Y) / 2
	p := newPen(image.Rect(-4*cell.Y, -16*cell.Y, 5*cell.Y, 3*cell.Y), xy(size, size), white)
	bolt := trace(14, func(t float64) vec { return xy(5*t+1.8*spread(int(t*14), 7)*min(8*t, 1), -31*t) })
	fork := trace(5, func(t float64) vec { return bolt[7].Add(xy(-6*t+spread(int(t*5), 3)*t, 9*t)) })
	p.glow(paint(0xbfd4ff), 5.5)
	p.fill(paint(0xa9c2ff).thin(0.3), bolt.brush(1.5))
	p.fill(white, bolt.ribbon(func(t float64) float64 { return 0.45 * (1 - t*t) }))
	p.fill(white.thin(0.8), fork.ribbon(func(t float64) float64 { return 0.25 * (1 - t) }))
	return p.done()
}

// Gull is a bird high over the water, with its shadow.
type Gull struct {
	Stage
	Turn     Turn
	Flapping bool
}

// Paint implements [grid.Image].
func (g Gull) Paint(cell image.Point) *image.RGBA {
	p, span := g.figure(cell, 4).turned(float64(g.Turn)/Turns), 1.0
	if g.Flapping {
		span = 0.7
	}
	bird := poly(0, -0.6, 0.13, -0.22, 0.65, -0.42, 1.5, 0.15, 0.62, -0.02, 0.13, 0.12, 0.08, 0.35, 0.18, 0.62)
	bird = bird.mirrored()
	p.cast(2.2).scaled(span, 1).fill(shadow.thin(0.2), bird)
	p.scaled(span, 1).fill(white, bird)
	p.scaled(span, 1).fill(navy, poly(1.15, -0.08, 1.5, 0.15, 1.1, 0.07), poly(-1.15, -0.08, -1.5, 0.15, -1.1, 0.07))
	p.fill(gold, disc(0, -0.62, 0.08))
	return p.done()
}
