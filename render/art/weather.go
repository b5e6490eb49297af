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
	Color   grid.Color
	Opacity float64
	Wisps   bool // there are gaps in it
}

// Paint implements [grid.Image].
func (f Fog) Paint(cell image.Point) *image.RGBA {
	p := tile(cell)
	// Whole waves across a tile make it seamless. Each depends on x or y alone, so they are worked out once.
	waves := func(pixels int) (table [][3]float64) {
		for i := range pixels {
			t := tau * float64(i) / float64(pixels)
			table = append(table, [3]float64{math.Sin(t), math.Sin(2*t + 1), math.Sin(5*t + 2)})
		}
		return table
	}
	height := p.paper.Rect.Dy()
	across, down := waves(p.paper.Rect.Dx()), waves(height)
	for y := range height {
		for x, wave := range across {
			bent := func(by float64) [3]float64 { return down[(y+height+int(by*float64(height)))%height] }
			first, second := bent(0.09*wave[0]+0.025*wave[2]), bent(0.1*wave[1]-0.02*wave[2])
			cloud := 0.5 + 0.2*first[1] + 0.12*second[2]*wave[0] + 0.18*second[0]*wave[1]
			color := paint(f.Color).lighter(math.Floor(cloud*24) / 24 * 0.24)
			if f.Wisps {
				color = paint(f.Color).thin(ramp(0.3, 0.9, cloud))
			}
			p.dab(x, y, color.thin(f.Opacity))
		}
	}
	return p.paper
}

// Clearing is the pool of open water round a boat in fog.
type Clearing struct {
	Stage
	Radius float64
	Water  grid.Color
}

// Paint implements [grid.Image].
func (c Clearing) Paint(cell image.Point) *image.RGBA {
	p := c.onSea(cell, c.Radius, 1.15).shining()
	p.wash(1.14, func(place vec) ink { return paint(c.Water).thin(ramp(1.14, 0.84, place.Len())) })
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
		switch t := math.Mod(share(r.Frame)+chance(i, 3), 1); {
		case t < 0.6:
			high := 6 * (0.6 - t) / 0.6
			p.fill(paint(r.Color).thin(0.5), poly(0.4*high, -high, 0.4*high+0.5, -high-1.2, 0.4*high+1, -high-2.5).brush(0.14))
		default:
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
