package art

import (
	"image"

	"github.com/castaways/castaways/render/grid"
)

// Ring is a circle of light on the water, which grows thinner as it fades.
type Ring struct {
	Stage
	Radius float64
	Color  grid.Color
	Frame  int
}

// Paint implements [grid.Image].
func (r Ring) Paint(cell image.Point) *image.RGBA {
	p, left := r.onSea(cell, 1, r.Radius+1).shining(), 1-share(r.Frame)
	p.fill(paint(r.Color).thin(0.1+0.85*left), arc(r.Radius, 0, 1).stroke(0.12+0.3*left))
	return p.done()
}

// Calm is the still water in which boats unload.
type Calm struct {
	Stage
	Radius float64
	Color  grid.Color
}

// Paint implements [grid.Image].
func (c Calm) Paint(cell image.Point) *image.RGBA {
	p := c.onSea(cell, c.Radius, 1.1).shining()
	p.wash(1, func(place vec) ink {
		out := place.Len()
		return paint(c.Color).thin((0.12 + 0.25*ramp(0.7, 1, out)) * ramp(1, 1-1/p.size(), out))
	})
	return p.done()
}

// Dot is a bead of light.
type Dot struct {
	Stage
	Color grid.Color
}

// Paint implements [grid.Image].
func (d Dot) Paint(cell image.Point) *image.RGBA {
	p := d.figure(cell, 1.2).shining()
	p.fill(shadow.thin(0.35), disc(0.04, 0.06, 0.42))
	p.fill(paint(d.Color), disc(0, 0, 0.3))
	return p.done()
}

// Dash is a piece of a line, which lies along a Turn. It is [DashLength] long, in the measure of a figure.
type Dash struct {
	Stage
	Color grid.Color
	Turn  Turn
}

// DashLength is that of a [Dash].
const DashLength = 1.5

// Paint implements [grid.Image].
func (d Dash) Paint(cell image.Point) *image.RGBA {
	p := d.figure(cell, DashLength).turned(float64(d.Turn) / Turns).shining()
	p.fill(shadow.thin(0.25), line(0.6, 0, -DashLength/2, 0, DashLength/2))
	p.fill(paint(d.Color).lighter(0.15), line(0.34, 0, -DashLength/2, 0, DashLength/2))
	return p.done()
}

// Arrow is a pair of chevrons on the water, with the tip at its anchor.
type Arrow struct {
	Stage
	Length float64
	Color  grid.Color
	Turn   Turn
}

// Paint implements [grid.Image].
func (a Arrow) Paint(cell image.Point) *image.RGBA {
	p := a.figure(cell, 2*a.Length).turned(float64(a.Turn) / Turns).zoomed(a.Length).shining()
	chevron := poly(0, 0, 0.65, 0.65, 0, 0.33, -0.65, 0.65)
	p.fill(paint(a.Color).lighter(0.25).thin(0.85), chevron)
	p.fill(paint(a.Color).lighter(0.25).thin(0.4), chevron.scaled(0.8, 0.8).moved(0, 0.6))
	return p.done()
}

// Splash is drops that fly out and fall.
type Splash struct {
	Stage
	Radius float64
	Frame  int
}

// Paint implements [grid.Image].
func (s Splash) Paint(cell image.Point) *image.RGBA {
	const drops = 12
	p, t := s.upright(cell, s.Radius, 1.3).shining(), share(s.Frame)
	for i := range drops {
		far := 1 - 0.35*float64(i%2)
		drop := poly(0, -far+0.35*(1-t), 0, -far).ribbon(func(u float64) float64 { return 0.02 + 0.13*u*(1-0.6*t) })
		p.turned((float64(i)+0.4*chance(i, 1))/drops).fill(paint(s.Foam).thin(1.2-t), drop)
	}
	return p.done()
}

// Star is the flash of a blow.
type Star struct {
	Stage
	Radius float64
	Color  grid.Color
}

// Paint implements [grid.Image].
func (s Star) Paint(cell image.Point) *image.RGBA {
	p, rays := s.upright(cell, s.Radius, 1.1).shining(), star(11, 0.48)
	for i := range rays {
		rays[i] = rays[i].Scale(0.7 + 0.3*chance(i, 2))
	}
	p.fill(paint(s.Color).thin(0.85), rays)
	p.turned(0.03).zoomed(0.74).fill(gold, rays)
	p.turned(0.08).zoomed(0.5).fill(cream, rays)
	return p.done()
}

// Splinter is a piece of a boat.
type Splinter struct {
	Stage
	Color grid.Color
	Frame int // of its tumble
}

// Paint implements [grid.Image].
func (s Splinter) Paint(cell image.Point) *image.RGBA {
	p := s.figure(cell, 1.3).turned(share(s.Frame) / 2)
	p.edged(paint(s.Color), 0.06, poly(-0.8, -0.17, 0.6, -0.17, 0.9, -0.03, 0.55, 0.05, 0.7, 0.17, -0.7, 0.17))
	return p.done()
}

// Ribbon is a striped tape, a row high. Its anchor is its top left corner.
type Ribbon struct {
	Columns int
	Color   grid.Color
}

// Paint implements [grid.Image].
func (r Ribbon) Paint(cell image.Point) *image.RGBA {
	p := newPen(image.Rect(0, 0, r.Columns*cell.X, cell.Y), xy(float64(cell.X), float64(cell.Y)), white)
	p.fill(paint(r.Color).thin(0.9), box(0, 0, float64(r.Columns), 0.45, 0))
	for x := 0; x < r.Columns; x += 4 {
		p.at(xy(float64(x), 0)).fill(navy, poly(1, 0, 2.6, 0, 1.6, 0.45, 0, 0.45))
	}
	return p.paper
}

// Lamp is a small light with a halo.
type Lamp struct {
	Color grid.Color
	Lit   bool
}

// Paint implements [grid.Image].
func (l Lamp) Paint(cell image.Point) *image.RGBA {
	p, color := Stage{}.lettered(cell, 2.5).shining(), paint(l.Color)
	if l.Lit {
		p.glow(color, 2.4)
		color = color.lighter(0.6)
	}
	p.fill(color, disc(0, 0, 0.36))
	return p.done()
}
