package terminal

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render/grid"
)

func TestTheDarkerOfTwoPixelsIsTheBackground(t *testing.T) {
	const sea, vest grid.Color = 0x0b4573, 0xff8700
	cell := func(glyph string, fg, bg grid.Color) grid.Cell {
		return grid.Cell{Glyph: glyph, Style: grid.Style{Fg: fg, Bg: bg}}
	}
	assert.Equal(t, cell("▀", vest, sea), inkTheBrighterHalf(cell("▄", sea, vest)))
	assert.Equal(t, cell("▄", vest, sea), inkTheBrighterHalf(cell("▀", sea, vest)))
	for _, same := range []grid.Cell{
		cell("▄", vest, sea), cell("7", sea, vest), cell("▄", grid.Default, vest), cell("▄", sea, grid.Default),
	} {
		assert.Equal(t, same, inkTheBrighterHalf(same))
	}
}
