package art

import (
	"image"
	"math"
)

// Wave is a crest that rises, rolls and falls. A whitecap breaks.
type Wave struct {
	Stage
	Kind, Frame int
	Whitecap    bool
}

// WaveKinds is how many shapes of wave there are.
const WaveKinds = 3

// Paint implements [grid.Image].
func (w Wave) Paint(cell image.Point) *image.RGBA {
	p, t := w.lettered(cell, 5).shining(), share(w.Frame)
	height, foam := math.Sin(t*math.Pi), paint(w.Foam)
	crest := func(half float64) shape {
		return trace(20, func(u float64) vec {
			hump := math.Sin(u*math.Pi) + 0.3*math.Sin(u*tau*(1.5+0.5*float64(w.Kind))+3*t)
			return xy(half*(2*u-1)+t, 0.6*t-0.45*height*hump)
		})
	}
	if !w.Whitecap {
		p.fill(shadow.thin(0.16*height), crest(1.2+t).moved(0.1, 0.28).brush(0.4))
		p.fill(foam.thin(0.5*height), crest(1.2+t).brush(0.24))
		p.fill(foam.thin(0.5*height), crest(0.5+t/2).moved(1.3-float64(w.Kind), 0.85).brush(0.16))
		sparkle := p.at(xy(float64(w.Kind)-1.2, -0.7)).zoomed(0.55 * ramp(0.25, 0, math.Abs(t-0.45)))
		sparkle.fill(white.thin(0.85), star(4, 0.2))
		return p.done()
	}
	top := crest(1.8 + 1.4*t)
	p.fill(shadow.thin(0.25*height), top.moved(0.1, 0.5).brush(0.9))
	p.fill(foam.thin(0.25*height), top.moved(-0.2, -0.35).brush(1.1*t))
	p.fill(foam.thin(0.85*height), top.brush(0.4))
	for i, point := range top[3:18] {
		p.fill(foam.thin(0.7*height), disc(point.X, point.Y-1.3*t*chance(i, w.Kind), 0.05+0.15*chance(i, 9)))
	}
	return p.done()
}

// Wake is the foam behind a boat that moves along a Turn. Its anchor is the boat's middle.
type Wake struct {
	Stage
	Radius float64 // of the boat
	Turn   Turn
	Length float64 // in radii
}

// Paint implements [grid.Image].
func (w Wake) Paint(cell image.Point) *image.RGBA {
	p, foam := w.headed(cell, w.Radius, w.Length+1.5, w.Turn).shining(), paint(w.Foam)
	for _, side := range [...]float64{-1, 1} {
		p := p.scaled(side, 1)
		arm := func(from, to, out float64) shape {
			return trace(20, func(t float64) vec {
				y := lerp(from, to, t)
				return xy(out*(0.75*math.Sqrt(y+Bow)+0.06*math.Sin(5*y+side)), y)
			})
		}
		p.fill(foam.thin(0.8), arm(0.02-Bow, w.Length*0.45, 0.95).brush(0.24))
		p.fill(foam.thin(0.45), arm(w.Length*0.35, w.Length, 0.8).brush(0.17), arm(1, w.Length*0.8, 0.3).brush(0.24))
	}
	p.fill(foam.thin(0.13), trace(12, func(t float64) vec { return xy(0, lerp(-Bow, w.Length, t)) }).brush(2.9))
	return p.done()
}

// Froth is a patch of bubbles that spreads and fades.
type Froth struct {
	Stage
	Radius float64
	Frame  int
}

// Paint implements [grid.Image].
func (f Froth) Paint(cell image.Point) *image.RGBA {
	p, t := f.upright(cell, f.Radius, 1.4).shining(), share(f.Frame)
	for i := range 9 {
		at := polar((0.35+0.7*t)*math.Sqrt(chance(i, 1)), float64(i)*0.382)
		bubble := disc(at.X, at.Y, (0.08+0.17*chance(i, 2))*(1-0.4*t))
		if i%3 == 0 {
			bubble = bubble.outline(0.06)
		}
		p.fill(paint(f.Foam).thin(0.85*(1-t)), bubble)
	}
	return p.done()
}

// Surf is a ring of foam that runs out from a shore.
type Surf struct {
	Stage
	Radius float64
	Frame  int
}

// Paint implements [grid.Image].
func (s Surf) Paint(cell image.Point) *image.RGBA {
	p, t := s.onSea(cell, 1, s.Radius+2.2).shining(), share(s.Frame)
	breakers := 3 + int(min(s.Radius, 20))
	for i := range breakers {
		t := math.Mod(t+chance(i, 3), 1)
		breaker := trace(14, func(u float64) vec {
			return polar(s.Radius+0.3+1.3*t+0.08*math.Sin(9*u+float64(i)), (float64(i)+1.1*u)/float64(breakers))
		})
		p.fill(paint(s.Foam).thin(0.8*math.Sin(t*math.Pi)*(1-0.5*t)), breaker.brush(0.3))
	}
	return p.done()
}
