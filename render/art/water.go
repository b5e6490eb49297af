package art

import (
	"image"
	"math"

	"github.com/castaways/castaways/render/grid"
)

// Water is the whole sea, with nothing on it. Its anchor is its top left corner.
type Water struct {
	Cells             image.Point
	Deep, Open, Shoal grid.Color // from dark to light
	Glint             grid.Color // of the sky on the swell
	Sheen             float64    // how much of that there is, from 0 to 1
	Sun               float64    // where its path crosses the sea, from 0 in the west to 1
	Rough, Oily, Flat bool
}

// waterHeight is the height of any sea in the measure of its patterns, which so keep their size on the screen.
const waterHeight = 60

// waterSample holds what varies slowly over the water, so that it need not be worked out for every pixel.
type waterSample struct{ depth, swell, net, mesh, sunlit, sky, glitter, oil float64 }

func (a waterSample) mix(b waterSample, t float64) waterSample {
	return waterSample{
		lerp(a.depth, b.depth, t), lerp(a.swell, b.swell, t), lerp(a.net, b.net, t), lerp(a.mesh, b.mesh, t),
		lerp(a.sunlit, b.sunlit, t), lerp(a.sky, b.sky, t), lerp(a.glitter, b.glitter, t), lerp(a.oil, b.oil, t),
	}
}

// Paint implements [grid.Image].
func (w Water) Paint(cell image.Point) *image.RGBA {
	paper := image.NewRGBA(image.Rect(0, 0, w.Cells.X*cell.X, w.Cells.Y*cell.Y))
	width, height := paper.Rect.Dx(), paper.Rect.Dy()
	size := max(float64(height)/waterHeight, float64(width)/(3*waterHeight))
	step := max(int(size/3.5), 2)
	sampleRow := func(y int) []waterSample {
		row := make([]waterSample, width/step+2)
		for i := range row {
			x := float64(i * step)
			row[i] = w.sample(x/size, float64(y)/size, xy(2*x/float64(width)-1, 2*float64(y)/float64(height)-1))
		}
		return row
	}
	colors := w.colors()
	var above []waterSample
	below := sampleRow(0)
	for y := range height {
		if y%step == 0 {
			above, below = below, sampleRow(y+step)
		}
		down := float64(y%step) / float64(step)
		var left waterSample
		right := above[0].mix(below[0], down)
		for x := range width {
			if x%step == 0 {
				left, right = right, above[x/step+1].mix(below[x/step+1], down)
			}
			color := w.color(colors, left.mix(right, float64(x%step)/float64(step)))
			copy(paper.Pix[y*paper.Stride+4*x:], color[:])
		}
	}
	return paper
}

// sample looks at a place, which is also given from -1 to 1 across the sea.
func (w Water) sample(x, y float64, across vec) (s waterSample) {
	bendX, bendY := noise(x/7, y/5, 1), noise(x/6, y/6, 2)
	s.depth = 0.66 - 0.24*across.Dot(across) - 0.05*(across.X+across.Y) + 0.17*noise(x/26+bendX/7, y/17+bendY/7, 3)
	s.swell = noise(x/11+y/30+bendX/5, y/2.6+bendY/2.2, 4)
	s.net = noise(x/4.6+bendX*0.45, y/2.9+bendY*0.45, 5)
	s.mesh = noise(x/4.1+bendY*0.45+9.3, y/2.6-bendX*0.45+4.6, 6)
	s.sunlit = ramp(-0.35, 0.7, noise(x/19, y/13, 7)+s.depth-0.6)
	s.sky = w.Sheen * ramp(0.95+0.2*across.Y, -0.05, math.Abs(across.X+1-2*w.Sun+0.12*bendX)) * (0.8 - 0.2*across.Y)
	s.glitter = noise(x/3.2+bendX/3, y/0.85+bendY, 9) + 0.3*s.swell + 0.55*s.sky - 0.85
	if w.Oily {
		s.oil = noise(x/24+bendX/5, y/13+bendY/5, 8) + 0.15*s.swell
	}
	return s
}

// The water has only so many tones and amounts of sky, as long runs of one colour make a small file.
const waterTones, skyTones, oilTones = 40, 20, 32

// waterColors has a row for each amount of sky, and a last one for oil.
type waterColors [skyTones + 1][waterTones][4]uint8

func (w Water) colors() *waterColors {
	var colors waterColors
	bytes := func(i ink) [4]uint8 { return [4]uint8{uint8(255 * i.r), uint8(255 * i.g), uint8(255 * i.b), 255} }
	for tone := range waterTones {
		t := 2 * float64(tone) / (waterTones - 1)
		color := paint(w.Deep).mix(paint(w.Open), min(t, 1)).mix(paint(w.Shoal), max(t-1, 0))
		for sky := range skyTones {
			colors[sky][tone] = bytes(color.mix(paint(w.Glint), 0.8*float64(sky)/skyTones))
		}
		t = float64(tone) / oilTones
		rainbow := ink{0.45 + 0.3*math.Sin(t*13), 0.45 + 0.25*math.Sin(t*13+2), 0.5 + 0.3*math.Sin(t*13+4), 1}
		slick := paint(w.Open).mix(paint(0x16131c), ramp(0, 0.4, t)*0.8)
		colors[skyTones][tone] = bytes(slick.mix(rainbow, 0.42*ramp(0, 0.08, t)*ramp(1, 0.1, t)))
	}
	return &colors
}

func (w Water) color(colors *waterColors, s waterSample) [4]uint8 {
	const oilFrom = 0.12
	if w.Flat {
		return colors[0][waterTones/2]
	}
	if s.oil > oilFrom {
		return colors[skyTones][min(int((s.oil-oilFrom)*2.4*oilTones), oilTones)]
	}
	crest, trough := ramp(0.3, 0.36, s.swell), ramp(-0.26, -0.32, s.swell)
	relief := 0.045
	if w.Rough {
		relief = 0.09
	}
	// The light on the bottom is brightest where two nets of it cross.
	net, mesh := ramp(0.085, 0.02, math.Abs(s.net)), ramp(0.085, 0.02, math.Abs(s.mesh))
	tone := s.depth + relief*(crest-trough) + s.sunlit*(0.07*max(net, mesh)+0.16*net*mesh)
	sky := s.sky * (0.42 + 0.2*crest - 0.14*trough + 0.55*ramp(0.02, 0.07, s.glitter))
	return colors[min(int(sky*skyTones), skyTones-1)][min(max(int(tone*waterTones), 0), waterTones-1)]
}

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

// lettered returns a pen for what keeps its size beside text, however large the sea: its 1 is half a row.
func (s Stage) lettered(cell image.Point, reach float64) pen {
	return s.pen(xy(float64(cell.Y)/2, float64(cell.Y)/2), reach)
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
