// Package art paints the things of the sea as images, at any resolution.
//
// Each exported type is a [grid.Image]: a small comparable value that says what
// to paint, such as a hull at one heading. Whoever shows one paints it once and
// then only moves it, so all that varies does so in a few steps, and a boat is
// put together from layers. The sea is seen from above and a little from the
// south, and the light comes from the north-west.
package art

import (
	"image"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
)

// Stage is what all the images of one picture share.
type Stage struct {
	Scale physics.Vec // columns and rows to a unit of the sea
	Light grid.Color  // multiplies the colour of all that does not shine by itself
	Foam  grid.Color
}

// Turn is a direction on the screen, in [Turns] steps clockwise from north.
type Turn int

// Turns is how many directions there are.
const Turns = 64

// Toward returns the Turn that is nearest to a direction, among so many evenly spaced ones.
func Toward(direction physics.Vec, among int) Turn {
	nearest := int(math.Round(math.Atan2(direction.X, -direction.Y) / tau * float64(among))) // negative in the west
	return Turn(nearest*Turns/among+Turns) % Turns
}

// Frames is how many steps an animation has. A Frame counts from 0.
const Frames = 8

// share returns how far an animation has come in the middle of a frame.
func share(frame int) float64 { return (float64(frame) + 0.5) / Frames }

const tau = 2 * math.Pi

type vec = physics.Vec

func xy(x, y float64) vec { return vec{X: x, Y: y} }

// polar returns the point at a distance and a share of a turn clockwise from north.
func polar(distance, turn float64) vec {
	sin, cos := math.Sincos(turn * tau)
	return xy(distance*sin, -distance*cos)
}

// pixelsPerUnit returns the size of a unit of the sea, which may be stretched.
func (s Stage) pixelsPerUnit(cell image.Point) vec {
	return xy(s.Scale.X*float64(cell.X), s.Scale.Y*float64(cell.Y))
}

// onSea returns a pen whose 1 is so many units, stretched as the sea is. Its paper reaches as far as given.
func (s Stage) onSea(cell image.Point, units, reach float64) pen {
	return s.pen(s.pixelsPerUnit(cell).Scale(units), reach)
}

// upright is onSea for things that keep their shape.
func (s Stage) upright(cell image.Point, units, reach float64) pen {
	size := s.pixelsPerUnit(cell)
	side := units * (size.X + size.Y) / 2
	return s.pen(xy(side, side), reach)
}

// headed is upright, with the pen's north along a Turn.
func (s Stage) headed(cell image.Point, units, reach float64, turn Turn) pen {
	return s.upright(cell, units, reach).turned(float64(turn) / Turns)
}

// figure returns a pen for people and signs, which must show however small the window or large the sea.
// Its 1 is a unit, but no less than [MinFigure].
func (s Stage) figure(cell image.Point, reach float64) pen {
	size := s.pixelsPerUnit(cell)
	side := max((size.X+size.Y)/2, MinFigure*float64(cell.Y))
	return s.pen(xy(side, side), reach)
}

// MinFigure is the least share of a row that a unit of a person or a sign takes.
const MinFigure = 0.41

// lettered returns a pen for what keeps its size beside text, however large the sea: its 1 is half a row.
func (s Stage) lettered(cell image.Point, reach float64) pen {
	return s.pen(xy(float64(cell.Y)/2, float64(cell.Y)/2), reach)
}

func (s Stage) pen(size vec, reach float64) pen {
	corner := image.Pt(int(size.X*reach)+2, int(size.Y*reach)+2)
	return newPen(image.Rectangle{Min: corner.Mul(-1), Max: corner}, size, paint(s.Light))
}

// chance returns a number from 0 to 1 that depends only on its arguments.
func chance(a, b int) float64 {
	h := uint32(a)*0x9e3779b1 ^ uint32(b)*0x85ebca77 + 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

// spread is chance from -1 to 1.
func spread(a, b int) float64 { return 2*chance(a, b) - 1 }

// noise rolls smoothly between about -1 and 1, with hills that are about 1 apart.
func noise(x, y float64, seed int) float64 {
	left, top := math.Floor(x), math.Floor(y)
	x, y = x-left, y-top
	slope := func(i, j int) float64 {
		column, row := int(left)+i, int(top)+j+seed*1009
		return spread(column, row)*(x-float64(i)) + spread(column+7919, row)*(y-float64(j))
	}
	across, down := ramp(0, 1, x), ramp(0, 1, y)
	return 2 * lerp(lerp(slope(0, 0), slope(1, 0), across), lerp(slope(0, 1), slope(1, 1), across), down)
}

func lerp(from, to, share float64) float64 { return from + (to-from)*share }

// ramp eases from 0 to 1 as x goes from one value to another, which may be the lower.
func ramp(from, to, x float64) float64 {
	switch t := (x - from) / (to - from); {
	case t <= 0:
		return 0
	case t < 1:
		return t * t * (3 - 2*t)
	}
	return 1
}
