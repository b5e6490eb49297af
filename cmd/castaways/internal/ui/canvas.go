package ui

import (
	"github.com/gdamore/tcell/v2"

	"github.com/castaways/castaways/render/grid"
)

// canvas lets tview's widgets draw on a grid. On the screen itself tview clears
// before every frame, after which the whole sea would be sent again.
type canvas struct {
	tcell.Screen // nil: the widgets used here need only the methods below
	grid         *grid.Grid
	blank        grid.Style // its paper is used throughout
}

func (c canvas) Size() (width, height int) { return c.grid.Size() }

func (c canvas) SetContent(x, y int, first rune, rest []rune, style tcell.Style) {
	fg, _, attributes := style.Decompose()
	ink := grid.Style{Fg: c.blank.Fg, Bg: c.blank.Bg, Bold: attributes&tcell.AttrBold != 0, Reverse: attributes&tcell.AttrReverse != 0}
	if fg.IsRGB() {
		ink.Fg = grid.Color(fg.Hex())
	}
	Write(c.grid, x, y, ink.Say(string(first)+string(rest)))
}

func (c canvas) GetContent(int, int) (rune, []rune, tcell.Style, int) {
	return ' ', nil, style(c.blank), 1
}

func (c canvas) ShowCursor(x, y int) {
	cell := c.grid.At(x, y)
	cell.Reverse = true
	c.grid.Set(x, y, cell)
}

func (canvas) HideCursor() {}

func style(i grid.Style) tcell.Style {
	return tcell.StyleDefault.Foreground(tcell.NewHexColor(int32(i.Fg))).Bold(i.Bold).Reverse(i.Reverse)
}
