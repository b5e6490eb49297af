package render

import (
	"iter"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	pixelsPerRow = 2
	// maxStretch is how far the sea may be pulled out of shape to fill a
	// window. Beyond it there are margins.
	maxStretch = 1.3
)

// point is a pixel of the grid: the upper or lower half of a cell.
type point struct{ x, y int }

func (p point) add(dx, dy int) point { return point{p.x + dx, p.y + dy} }

// toward returns the pixel nearest to an offset from p.
func (p point) toward(offset physics.Vec) point { return p.add(round(offset.X), round(offset.Y)) }

func (p point) cell() (column, row int) { return p.x, p.y >> 1 }

// box is a rectangle of pixels that includes both its corners.
type box struct{ first, last point }

func (b box) contains(p point) bool {
	return b.first.x <= p.x && p.x <= b.last.x && b.first.y <= p.y && p.y <= b.last.y
}

func (b box) nearest(p point) point {
	return point{clamp(p.x, b.first.x, b.last.x), clamp(p.y, b.first.y, b.last.y)}
}

func (b box) overlap(other box) box {
	return box{
		point{max(b.first.x, other.first.x), max(b.first.y, other.first.y)},
		point{min(b.last.x, other.last.x), min(b.last.y, other.last.y)},
	}
}

// points yields the pixels of the box, row by row.
func (b box) points(yield func(point) bool) {
	for y := b.first.y; y <= b.last.y; y++ {
		for x := b.first.x; x <= b.last.x; x++ {
			if !yield(point{x, y}) {
				return
			}
		}
	}
}

// segment yields the pixels from one to another, both included.
func segment(from, to point) iter.Seq[point] {
	return func(yield func(point) bool) {
		way := physics.Vec{X: float64(to.x - from.x), Y: float64(to.y - from.y)}
		steps := max(math.Abs(way.X), math.Abs(way.Y), 1)
		for step := 0.0; step <= steps; step++ {
			if !yield(from.toward(way.Scale(step / steps))) {
				return
			}
		}
	}
}

// projection says where on the grid the sea lies.
type projection struct {
	sea   box
	scale physics.Vec // pixels per unit
}

// fit centres the sea in the grid from topRow down, as large as it can be.
func fit(g *grid.Grid, sea sim.SeaRules, topRow int) projection {
	freeColumns, freeRows := g.Size()
	freeRows -= topRow
	across, down := float64(freeColumns)/float64(sea.Columns), float64(freeRows)/float64(sea.Rows)
	columns := max(round(min(across, down*maxStretch)*float64(sea.Columns)), 1)
	rows := max(round(min(down, across*maxStretch)*float64(sea.Rows)), 1)
	first := point{(freeColumns - columns) / 2, (topRow + max(freeRows-rows, 0)/2) * pixelsPerRow}
	return projection{
		sea:   box{first, first.add(columns-1, rows*pixelsPerRow-1)},
		scale: physics.Vec{X: float64(columns) / sea.Size().X, Y: float64(rows*pixelsPerRow) / sea.Size().Y},
	}
}

// pixel returns the pixel of the sea that is nearest to a place.
func (p projection) pixel(place physics.Vec) point { return p.sea.nearest(p.project(place)) }

// project is pixel for decoration, which may fall off the edge.
func (p projection) project(place physics.Vec) point {
	offset := p.stretch(place)
	return p.sea.first.add(floor(offset.X), floor(offset.Y))
}

// place returns the spot on the sea at the middle of a pixel.
func (p projection) place(pixel point) physics.Vec {
	return physics.Vec{
		X: (float64(pixel.x-p.sea.first.x) + 0.5) / p.scale.X,
		Y: (float64(pixel.y-p.sea.first.y) + 0.5) / p.scale.Y,
	}
}

// stretch turns units into pixels.
func (p projection) stretch(v physics.Vec) physics.Vec {
	return physics.Vec{X: v.X * p.scale.X, Y: v.Y * p.scale.Y}
}

// zoom is the pixels per unit of things that keep their shape.
func (p projection) zoom() float64 { return (p.scale.X + p.scale.Y) / 2 }

// around returns the part of the sea that holds a circle.
func (p projection) around(centre physics.Vec, radius float64) box {
	corner := physics.Vec{X: radius, Y: radius}
	return box{p.pixel(centre.Sub(corner)), p.pixel(centre.Add(corner))}
}

// disc yields the pixels whose middles lie in a circle, and at least one.
func (p projection) disc(circle sim.Circle) iter.Seq[point] {
	return func(yield func(point) bool) {
		centre := p.pixel(circle.Centre)
		for pixel := range p.around(circle.Centre, circle.Radius).points {
			inside := pixel == centre || p.place(pixel).Sub(circle.Centre).Len() <= circle.Radius
			if inside && !yield(pixel) {
				return
			}
		}
	}
}

func floor(x float64) int { return int(math.Floor(x)) }

func round(x float64) int { return int(math.Round(x)) }

func clamp[T int | float64](x, low, high T) T { return max(low, min(x, high)) }
