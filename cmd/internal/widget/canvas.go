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
	tcell.Screen // a simulation, which answers all that is not about cells
	grid         *grid.Grid
	area         image.Rectangle
	theme        Theme
	cursor       image.Point
}

func (c *canvas) Size() (width, height int) { return c.area.Dx(), c.area.Dy() }

func (c *canvas) Put(x, y int, text string, style tcell.Style) (rest string, width int) {
	glyph, rest, width, _ := uniseg.FirstGraphemeClusterInString(text, -1)
	at := c.area.Min.Add(image.Pt(x, y))
	switch {
	case !at.In(c.area) || at.X+width > c.area.Max.X:
	case glyph == " " && c.grid.At(at.X, at.Y).Glyph == "" && c.grid.At(at.X-1, at.Y).Glyph != " ":
		// A table colours the second half of a wide glyph, which must stay empty.
	case glyph == " ":
		c.grid.Set(at.X, at.Y, grid.Cell{Glyph: glyph, Style: c.theme.style(style)})
	default:
		c.grid.Print(at.X, at.Y, c.theme.glyph(glyph), c.theme.style(style))
	}
	return rest, width
}

func (c *canvas) PutStrStyled(x, y int, text string, style tcell.Style) {
	for width := 0; text != ""; x += width {
		text, width = c.Put(x, y, text, style)
	}
}

func (c *canvas) PutStr(x, y int, text string) { c.PutStrStyled(x, y, text, tcell.StyleDefault) }

func (c *canvas) SetCell(x, y int, style tcell.Style, chars ...rune) {
	c.Put(x, y, cmp.Or(string(chars), " "), style)
}

func (c *canvas) SetContent(x, y int, first rune, combining []rune, style tcell.Style) {
	c.Put(x, y, string(first)+string(combining), style)
}

func (c *canvas) Fill(char rune, style tcell.Style) {
	for y := range c.area.Dy() {
		for x := range c.area.Dx() {
			c.SetCell(x, y, style, char)
		}
	}
}

func (c *canvas) Clear() { c.Fill(' ', tcell.StyleDefault) }

func (c *canvas) Get(x, y int) (glyph string, style tcell.Style, width int) {
	cell := c.grid.At(c.area.Min.X+x, c.area.Min.Y+y)
	glyph = cmp.Or(cell.Glyph, " ")
	return glyph, Style(cell.Style), uniseg.StringWidth(glyph)
}

func (c *canvas) GetContent(x, y int) (first rune, combining []rune, style tcell.Style, width int) {
	glyph, style, width := c.Get(x, y)
	chars := []rune(glyph)
	return chars[0], chars[1:], style, width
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
