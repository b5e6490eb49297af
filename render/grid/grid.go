// Package grid is a rectangle of coloured character cells. Every game draws on
// one, and knows nothing of the terminal, file or picture that it ends up in.
package grid

import (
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
	cells         []Cell
}

// New returns a blank grid.
func New(width, height int) *Grid {
	g := new(Grid)
	g.Reset(width, height)
	return g
}

// Reset blanks the grid and gives it a size, reusing its memory.
func (g *Grid) Reset(width, height int) {
	g.width, g.height = max(width, 0), max(height, 0)
	g.cells = slices.Grow(g.cells[:0], g.width*g.height)[:g.width*g.height]
	g.Fill(0, 0, g.width, g.height, Cell{Glyph: " "})
}

// Size returns the number of columns and rows.
func (g *Grid) Size() (width, height int) { return g.width, g.height }

// At returns a cell, or the zero Cell outside the grid.
func (g *Grid) At(x, y int) Cell {
	if !g.contains(x, y) {
		return Cell{}
	}
	return g.cells[y*g.width+x]
}

// Set replaces one cell. It trusts the glyph: users' text goes through Print.
func (g *Grid) Set(x, y int, cell Cell) {
	if g.contains(x, y) {
		g.cells[y*g.width+x] = cell
	}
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
}

// Row returns the cells of a row, which are the grid's own, or nil outside it.
func (g *Grid) Row(y int) []Cell {
	if y < 0 || y >= g.height {
		return nil
	}
	return g.cells[y*g.width : (y+1)*g.width : (y+1)*g.width]
}

// String returns the glyphs without their styles, each row ending in a newline.
func (g *Grid) String() string {
	var text strings.Builder
	text.Grow(len(g.cells) + g.height)
	for i, cell := range g.cells {
		text.WriteString(cell.Glyph)
		if (i+1)%g.width == 0 {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func (g *Grid) contains(x, y int) bool {
	return 0 <= x && x < g.width && 0 <= y && y < g.height
}
