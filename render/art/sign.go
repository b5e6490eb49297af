package art

import (
	"image"
	"math"

	"github.com/castaways/castaways/render/grid"
)

// Ring is a circle of light on the water, which grows thinner as it fades.
type Ring struct {
	Stage
	Radius float64
	Color  grid.Color
	Dashes int // 0 for an unbroken ring
	Frame  int // of the dashes' way round
	Fade   int // a frame too
}

// Paint implements [grid.Image].
func (r Ring) Paint(cell image.Point) *image.RGBA {
	p, left := r.onSea(cell, 1, r.Radius+1).shining(), 1-float64(r.Fade)/Frames
	color := paint(r.Color).thin(0.25 + 0.7*left)
	if r.Dashes == 0 {
		p.fill(color, arc(r.Radius, 0, 1).stroke(0.12+0.33*left))
	}
	for i := range r.Dashes {
		from := float64(i) + float64(r.Frame)/Frames
		p.fill(color, arc(r.Radius, from/float64(r.Dashes), (from+0.45)/float64(r.Dashes)).stroke(0.12+0.2*left))
	}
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

// Dot is a bead of light. Lines are strings of them.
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

// Streak is a line from its anchor along a Turn, which tapers away.
type Streak struct {
	Stage
	Color  grid.Color
	Turn   Turn
	Length float64
}

// Paint implements [grid.Image].
func (s Streak) Paint(cell image.Point) *image.RGBA {
	p := s.onSea(cell, 1, s.Length+1).turned(float64(s.Turn) / Turns).shining()
	p.fill(paint(s.Color).thin(0.85), poly(0, 0, 0, -s.Length).ribbon(func(t float64) float64 { return 0.45 - 0.35*t }))
	return p.done()
}

// Arrow is a pair of chevrons on the water, with the tip at its anchor.
type Arrow struct {
	Stage
	Color grid.Color
	Turn  Turn
}

// Paint implements [grid.Image].
func (a Arrow) Paint(cell image.Point) *image.RGBA {
	p := a.figure(cell, 5).turned(float64(a.Turn) / Turns).shining()
	chevron := poly(0, 0, 1.7, 1.7, 0, 0.75, -1.7, 1.7)
	p.fill(paint(a.Color).thin(0.7), chevron)
	p.fill(paint(a.Color).thin(0.35), chevron.scaled(0.8, 0.8).moved(0, 1.5))
	p.fill(paint(a.Color).thin(0.2), poly(0, 2.3, 0, 3.2, 0, 4.8).brush(0.3))
	return p.done()
}

// Splash is drops that fly out and fall, or the sparks of a rocket.
type Splash struct {
	Stage
	Radius float64
	Color  grid.Color
	Frame  int
}

// Paint implements [grid.Image].
func (s Splash) Paint(cell image.Point) *image.RGBA {
	const drops = 12
	p, t := s.upright(cell, s.Radius, 1.3).shining(), share(s.Frame)
	for i := range drops {
		far := (1 - 0.75*(1-t)*(1-t)) * (1 - 0.35*float64(i%2))
		drop := poly(0, -far+0.35*(1-t), 0, -far).ribbon(func(u float64) float64 { return 0.02 + 0.13*u*(1-0.6*t) })
		p.turned((float64(i)+0.4*chance(i, 1))/drops).fill(paint(s.Color).lighter(0.4*(1-t)).thin(1.2-t), drop)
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

// Edge is a line of floats along one side of the sea, from its anchor east or south.
type Edge struct {
	Stage
	Cells image.Point // its length, in columns or else in rows
}

// Paint implements [grid.Image].
func (e Edge) Paint(cell image.Point) *image.RGBA {
	end, size := image.Pt(e.Cells.X*cell.X, e.Cells.Y*cell.Y), float64(cell.Y)/2
	p := newPen(image.Rectangle{Max: end}.Inset(-cell.Y/2), xy(size, size), paint(e.Light))
	if e.Cells.Y > 0 {
		p = p.turned(0.25)
	}
	length := float64(end.X+end.Y) / size
	floats := math.Max(math.Round(length/5), 1)
	p.fill(cream.thin(0.4), line(0.12, 0, 0, length, 0))
	for i := range int(floats) + 1 {
		p.model([...]ink{cream, red}[i%2].thin(0.85), oval(float64(i)*length/floats, 0, 0.42, 0.24))
	}
	return p.done()
}
