package render

import (
	"image"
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

// cellOf returns the cell of which a pixel is the upper or lower half.
// It shifts, because a division would round the wrong way above the grid.
func cellOf(p image.Point) (column, row int) { return p.X, p.Y >> 1 }

// toward returns the pixel nearest to an offset from p.
func toward(p image.Point, offset physics.Vec) image.Point {
	return p.Add(image.Pt(round(offset.X), round(offset.Y)))
}

// nearest returns the pixel of an area that is nearest to p.
func nearest(area image.Rectangle, p image.Point) image.Point {
	return image.Pt(clamp(p.X, area.Min.X, area.Max.X-1), clamp(p.Y, area.Min.Y, area.Max.Y-1))
}

// spanning returns the area from a top left pixel to a bottom right one, both included.
func spanning(first, last image.Point) image.Rectangle {
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}
}

// segment yields the pixels from one to another, both included.
func segment(from, to image.Point) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		way := physics.Vec{X: float64(to.X - from.X), Y: float64(to.Y - from.Y)}
		steps := max(math.Abs(way.X), math.Abs(way.Y), 1)
		for step := 0.0; step <= steps; step++ {
			if !yield(toward(from, way.Scale(step/steps))) {
				return
			}
		}
	}
}

// projection says where on the grid the sea lies.
type projection struct {
	sea   image.Rectangle // in pixels
	scale physics.Vec     // pixels per unit
}

// fit centres the sea in the grid from topRow down, as large as it can be.
// A cell is tall times the usual two of its widths high.
func fit(g *grid.Grid, sea sim.SeaRules, topRow int, tall float64) projection {
	freeColumns, freeRows := g.Size()
	freeRows -= topRow
	across, down := float64(freeColumns)/float64(sea.Columns), float64(freeRows)/float64(sea.Rows)
	columns := max(round(min(across, down*tall*maxStretch)*float64(sea.Columns)), 1)
	rows := max(round(min(down, across/tall*maxStretch)*float64(sea.Rows)), 1)
	left, top := (freeColumns-columns)/2, topRow+max(freeRows-rows, 0)/2
	return projection{
		sea:   grid.Rect(left, top*pixelsPerRow, columns, rows*pixelsPerRow),
		scale: physics.Vec{X: float64(columns) / sea.Size().X, Y: float64(rows*pixelsPerRow) / sea.Size().Y},
	}
}

// pixel returns the pixel of the sea that is nearest to a place.
func (p projection) pixel(place physics.Vec) image.Point { return nearest(p.sea, p.project(place)) }

// project is pixel for decoration, which may fall off the edge.
func (p projection) project(place physics.Vec) image.Point {
	offset := p.stretch(place)
	return p.sea.Min.Add(image.Pt(floor(offset.X), floor(offset.Y)))
}

// place returns the spot on the sea at the middle of a pixel.
func (p projection) place(pixel image.Point) physics.Vec {
	return physics.Vec{
		X: (float64(pixel.X-p.sea.Min.X) + 0.5) / p.scale.X,
		Y: (float64(pixel.Y-p.sea.Min.Y) + 0.5) / p.scale.Y,
	}
}

// stretch turns units into pixels.
func (p projection) stretch(v physics.Vec) physics.Vec {
	return physics.Vec{X: v.X * p.scale.X, Y: v.Y * p.scale.Y}
}

// zoom is the pixels per unit of things that keep their shape.
func (p projection) zoom() float64 { return (p.scale.X + p.scale.Y) / 2 }

// around returns the part of the sea that holds a circle.
func (p projection) around(centre physics.Vec, radius float64) image.Rectangle {
	corner := physics.Vec{X: radius, Y: radius}
	return spanning(p.pixel(centre.Sub(corner)), p.pixel(centre.Add(corner)))
}

// disc yields the pixels whose middles lie in a circle, and at least one.
func (p projection) disc(circle sim.Circle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		centre := p.pixel(circle.Centre)
		for pixel := range grid.Points(p.around(circle.Centre, circle.Radius)) {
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
