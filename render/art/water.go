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
