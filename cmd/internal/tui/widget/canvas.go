package widget

import (
	"cmp"
	"image"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"

	"github.com/castaways/castaways/render/grid"
)

// canvas is a tcell.Screen whose cells are an area of a grid. On the terminal
// itself tview clears before every frame, and the whole sea would be sent again.
type canvas struct {
	tcell.Screen // a simulation, which answers the calls that tview's widgets do not make
	grid         *grid.Grid
	area         image.Rectangle
	theme        Theme
	cursor       image.Point
}

func (c *canvas) Size() (width, height int) { return c.area.Dx(), c.area.Dy() }

func (c *canvas) SetContent(x, y int, first rune, combining []rune, style tcell.Style) {
	glyph, at := string(first)+string(combining), c.area.Min.Add(image.Pt(x, y))
	if !at.In(c.area) || at.X+uniseg.StringWidth(glyph) > c.area.Max.X {
		return
	}
	if glyph != " " {
		c.grid.Print(at.X, at.Y, c.theme.glyph(glyph), c.theme.style(style))
		return
	}
	// A table colours the second half of a wide glyph, which must stay empty.
	isSecondHalf := c.grid.At(at.X, at.Y).Glyph == "" && c.grid.At(at.X-1, at.Y).Glyph != " "
	if !isSecondHalf {
		c.grid.Set(at.X, at.Y, grid.Cell{Glyph: glyph, Style: c.theme.style(style)})
	}
}

func (c *canvas) GetContent(x, y int) (first rune, combining []rune, style tcell.Style, width int) {
	cell := c.grid.At(c.area.Min.X+x, c.area.Min.Y+y)
	glyph := cmp.Or(cell.Glyph, " ")
	chars := []rune(glyph)
	return chars[0], chars[1:], tcellStyle(cell.Style), uniseg.StringWidth(glyph)
}

func (c *canvas) ShowCursor(x, y int) { c.cursor = image.Pt(x, y) }

func (c *canvas) HideCursor() { c.cursor = image.Pt(-1, -1) }

// drawCursor draws a block, as the terminal's own cursor is hidden.
func (c *canvas) drawCursor() {
	if at := c.area.Min.Add(c.cursor); at.In(c.area) {
		cell := c.grid.At(at.X, at.Y)
		cell.Reverse = !cell.Reverse
		c.grid.Set(at.X, at.Y, cell)
	}
}
