package terminal

import (
	"github.com/gdamore/tcell/v2"

	"github.com/castaways/castaways/render/grid"
)

// Of a terminal's 256 colours, the first 16 are whatever its theme says.
const (
	themeColors   = 16
	indexedColors = 256
)

// colors turns a grid's colours into the nearest that a terminal has.
type colors struct {
	count   int
	fixed   []tcell.Color // those that no theme changes
	nearest map[grid.Color]tcell.Color
}

func newColors(count int) *colors {
	c := &colors{count: count, nearest: map[grid.Color]tcell.Color{}}
	for index := themeColors; index < indexedColors; index++ {
		c.fixed = append(c.fixed, tcell.PaletteColor(index))
	}
	return c
}

func (c *colors) style(s grid.Style) tcell.Style {
	return tcell.StyleDefault.Foreground(c.color(s.Fg)).Background(c.color(s.Bg)).Bold(s.Bold).Reverse(s.Reverse)
}

func (c *colors) color(color grid.Color) tcell.Color {
	if color == grid.Default || c.count == 0 {
		return tcell.ColorDefault
	}
	exact := tcell.NewHexColor(int32(color))
	if c.count != indexedColors {
		return exact
	}
	if _, known := c.nearest[color]; !known {
		c.nearest[color] = tcell.FindColor(exact, c.fixed)
	}
	return c.nearest[color]
}
