// Package grid is a rectangle of coloured character cells. Every game draws on
// one, and knows nothing of the terminal, file or picture that it ends up in.
//
// A cell holds a glyph, or two pixels one above the other. Places and areas
// of either kind are an [image.Point] and an [image.Rectangle]. A grid can also
// carry finer pictures: see [Grid.Place].
package grid

import (
	"image"
	"iter"
	"slices"
	"strings"
)

// Style is how a cell looks. The zero Style is the terminal's own.
type Style struct {
	Fg, Bg        Color
	Bold, Reverse bool
}

// Cell is one character on the screen. A wide glyph takes two cells, of which
// the second has an empty Glyph.
type Cell struct {
	Glyph string // one grapheme cluster
	Style
}

// Grid is a picture, with column 0 and row 0 at the top left. Drawing outside
// it does nothing. The zero Grid is empty and ready for Reset.
type Grid struct {
	width, height int
	stride        int // cells from the start of one row to the next
	cells         []Cell

	placements *[]placement // shared with slices
	corner     image.Point  // of a slice, in the whole grid
}

// New returns a blank grid.
func New(width, height int) *Grid {
	g := new(Grid)
	g.Reset(width, height)
	return g
}

// Reset blanks the grid and gives it a size, reusing its memory. It is not for slices.
func (g *Grid) Reset(width, height int) {
	g.width, g.height = max(width, 0), max(height, 0)
	g.stride = g.width
	g.cells = slices.Grow(g.cells[:0], g.width*g.height)[:g.width*g.height]
	g.Fill(0, 0, g.width, g.height, Cell{Glyph: " "})
	if g.placements == nil {
		g.placements = new([]placement)
	}
	*g.placements = (*g.placements)[:0]
}

// Size returns the number of columns and rows.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// Bounds returns the area of all the cells.
func (g *Grid) Bounds() image.Rectangle { return image.Rect(0, 0, g.width, g.height) }

// Slice returns the part of an area that lies on the grid, as a grid that
// shares those cells. It counts from its own top left corner, and clips to its own edges.
func (g *Grid) Slice(area image.Rectangle) *Grid {
	area = area.Intersect(g.Bounds())
	cells := g.cells[area.Min.Y*g.stride+area.Min.X:]
	return &Grid{area.Dx(), area.Dy(), g.stride, cells, g.placements, g.corner.Add(area.Min)}
}

// At returns a cell, or the zero Cell outside the grid.
func (g *Grid) At(x, y int) Cell {
	if !g.contains(x, y) {
		return Cell{}
	}
	return g.cells[y*g.stride+x]
}

// Set replaces one cell. It trusts the glyph: users' text goes through Print.
func (g *Grid) Set(x, y int, cell Cell) {
	if g.contains(x, y) {
		g.cells[y*g.stride+x] = cell
	}
}

// Overlay is Set, except that a style without a background keeps the one that is there.
func (g *Grid) Overlay(x, y int, glyph string, style Style) {
	if style.Bg == Default {
		style.Bg = g.At(x, y).Bg
	}
	g.Set(x, y, Cell{glyph, style})
}

// Fill sets every cell of the rectangle whose top left corner is x, y.
func (g *Grid) Fill(x, y, width, height int, cell Cell) {
	left, right := max(x, 0), min(x+width, g.width)
	for row := max(y, 0); left < right && row < min(y+height, g.height); row++ {
		// Copying in doubling runs is several times faster than setting each cell.
		cells := g.Row(row)[left:right]
		cells[0] = cell
		for done := 1; done < len(cells); done *= 2 {
			copy(cells[done:], cells[:done])
		}
	}
}

// Paste copies another grid into this one, with its top left corner at x, y.
func (g *Grid) Paste(x, y int, other *Grid) {
	left, right := max(x, 0), min(x+other.width, g.width)
	for row := max(y, 0); left < right && row < min(y+other.height, g.height); row++ {
		copy(g.Row(row)[left:right], other.Row(row - y)[left-x:])
	}
	g.pasteImages(image.Pt(x, y), other)
}

// Row returns the cells of a row, which are the grid's own, or nil outside it.
func (g *Grid) Row(y int) []Cell {
	if y < 0 || y >= g.height {
		return nil
	}
	return g.cells[y*g.stride:][:g.width:g.width]
}

// String returns the glyphs without their styles, each row ending in a newline.
func (g *Grid) String() string {
	var text strings.Builder
	text.Grow((g.width + 1) * g.height)
	for y := range g.height {
		for _, cell := range g.Row(y) {
			text.WriteString(cell.Glyph)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (g *Grid) contains(x, y int) bool {
	return 0 <= x && x < g.width && 0 <= y && y < g.height
}

// Rect returns the area of a size whose top left corner is x, y. It is empty if the size is negative.
func Rect(x, y, width, height int) image.Rectangle {
	return image.Rect(x, y, x+max(width, 0), y+max(height, 0))
}

// Centred returns an area of a size in the middle of another, and no larger than that.
func Centred(outer image.Rectangle, width, height int) image.Rectangle {
	width, height = min(width, outer.Dx()), min(height, outer.Dy())
	return Rect((outer.Dx()-width)/2, (outer.Dy()-height)/2, width, height).Add(outer.Min)
}

// Points yields the points of an area, row by row.
func Points(area image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
