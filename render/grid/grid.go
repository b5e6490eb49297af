// Package grid is a rectangle of coloured character cells. Every game draws on
// one, and knows nothing of the terminal, file or picture that it ends up in.
package grid

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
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
	g.cells = g.cells[:0]
	for range g.width * g.height {
		g.cells = append(g.cells, Cell{Glyph: " "})
	}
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
	for row := y; row < y+height; row++ {
		for column := x; column < x+width; column++ {
			g.Set(column, row, cell)
		}
	}
}

// Print writes a line of text and returns the column after it. Any text is
// safe: what a terminal would act on is shown as a question mark.
func (g *Grid) Print(x, y int, text string, style Style) int {
	for glyphs := uniseg.NewGraphemes(Printable(text)); glyphs.Next(); {
		width := glyphs.Width()
		if width > 0 && x+width <= g.width {
			g.Fill(x, y, width, 1, Cell{Style: style})
			g.Set(x, y, Cell{glyphs.Str(), style})
		}
		x += width
	}
	return x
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

// Printable replaces control characters, line breaks and marks that reverse
// the direction of writing with question marks.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return '?'
		}
		return r
	}, text)
}

// Width returns the number of columns that Print needs for text.
func Width(text string) int { return uniseg.StringWidth(Printable(text)) }

// Truncate returns the longest printable start of text that fits in width columns.
func Truncate(text string, width int) string {
	text = Printable(text)
	for glyphs := uniseg.NewGraphemes(text); glyphs.Next(); {
		if width -= glyphs.Width(); width < 0 {
			end, _ := glyphs.Positions()
			return text[:end]
		}
	}
	return text
}
