package seamap

import (
	"math"

	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
)

// ground is what lies at a point, from the deepest to the highest.
type ground int

const (
	deep ground = iota
	open
	shelf
	shallows
	beach
	grass
	forest
	peak
	grounds
)

// inks are the colours of the world where it is known, and of the old parchment beyond.
type inks struct {
	known, parchment [grounds]grid.Color
	wake, course     grid.Color
}

func inksOf(look render.Options) inks {
	i := inks{ // a terminal with 256 colours has exactly these
		known:     [...]grid.Color{0x005f87, 0x005f87, 0x0087af, 0x5fafd7, 0xd7d787, 0x5faf5f, 0x5f875f, 0xafafaf},
		parchment: [...]grid.Color{0xd7d7af, 0xd7d7af, 0xd7d7af, 0xafaf87, 0x875f5f, 0xd7af87, 0xaf875f, 0xaf875f},
		wake:      0xffd75f, course: 0xd7ffff,
	}
	if look.Depth != render.TrueColor {
		return i
	}
	i.known = [...]grid.Color{0x0d3f68, 0x104c7a, 0x17679a, 0x3a9cbd, 0xe3d29a, 0x6fae5c, 0x437f4a, 0x9aa596}
	i.parchment = [...]grid.Color{0xd9c79c, 0xd5c295, 0xccb98c, 0xbfae85, 0x7d5f3c, 0xc0a06c, 0xb08f5c, 0xa07f50}
	if look.Palette == render.Night || look.Palette == render.Contrast {
		for level := range grounds {
			i.known[level], i.parchment[level] = i.known[level].Blend(night, 0.45), i.parchment[level].Blend(night, 0.6)
		}
	}
	return i
}

const (
	night  grid.Color = 0x000208
	redInk grid.Color = 0xaf0000
)

// ground returns what lies at a pixel. There is open water along the route, and a coast in the east.
func (l layout) ground(x, y int) ground {
	scale := math.Sqrt(float64(l.height)) * 1.7
	across, down := float64(x)/scale, float64(y)/scale
	rough := 0.62*noise(across, down) + 0.28*noise(2.3*across+9, 2.3*down) + 0.1*noise(5*across, 5*down+4)

	distance := math.Inf(1)
	for near := x - 9; near <= x+9; near += 2 {
		on := max(4, min(near, l.width-eastMargin))
		distance = min(distance, math.Hypot(float64(x-on), float64(y)-l.route[max(on, westMargin)]))
	}
	height := rough - 0.06 - 0.5*max(1-distance/10, 0) + 0.06*max(float64(x-l.width+eastMargin-2), 0)

	for level, top := range [...]float64{0.3, 0.47, 0.56, 0.62, 0.66, 0.74, 1.3} {
		if height < top {
			return ground(level)
		}
	}
	return peak
}

// noise varies smoothly from 0 to 1, over a distance of about 1.
func noise(x, y float64) float64 {
	ease := func(from, to, share float64) float64 { return from + (to-from)*share*share*(3-2*share) }
	left, top := int(x), int(y)
	across, down := x-float64(left), y-float64(top)
	return ease(
		ease(scatter(left, top), scatter(left+1, top), across),
		ease(scatter(left, top+1), scatter(left+1, top+1), across), down)
}

// scatter gives each point a number of its own, from 0 to 1.
func scatter(x, y int) float64 {
	bits := uint32(x)*0x9e3779b1 ^ uint32(y+7)*0x85ebca6b
	bits = (bits ^ bits>>15) * 0x2c1b3c6d
	return float64(bits>>16) / math.MaxUint16
}

func (p painter) drawTerrain() {
	columns, rows := p.Size()
	for row := range rows {
		for column := range columns {
			x, y := p.left+column, 2*row
			if p.theme.Pixels {
				p.Set(column, row, grid.Halves(p.color(x, y), p.color(x, y+1)))
			} else {
				p.Set(column, row, p.character(x, y))
			}
		}
	}
}

func (p painter) isUnknown(x, y int) bool {
	return p.known < p.width && float64(x) > float64(p.known)+5*noise(3, float64(y)/5)-2
}

func (p painter) color(x, y int) grid.Color {
	level, colors := p.ground(x, y), &p.inks.known
	if p.isUnknown(x, y) {
		colors = &p.inks.parchment
	}
	if level <= open && scatter(x/2, y) < 0.025 {
		level = shelf // a wave
	}
	return colors[level]
}

func (p painter) character(x, y int) grid.Cell {
	level, style := p.ground(x, y), p.theme.Faint
	glyph := [...]string{" ", " ", " ", " ", ":", "#", "#", "^"}[level]
	if level < beach && scatter(x, y) < 0.04 {
		glyph = "~"
	}
	if level >= beach && !p.isUnknown(x, y) {
		style = p.theme.Good
	}
	return grid.Cell{Glyph: glyph, Style: style}
}
