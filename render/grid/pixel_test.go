package grid_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render/grid"
)

func TestAPixelLeavesTheOtherHalfOfItsCellAlone(t *testing.T) {
	const red, green, blue grid.Color = 0xff0000, 0x00ff00, 0x0000ff
	g := grid.New(1, 1)
	g.Print(0, 0, "x", grid.Style{Fg: green, Bg: blue})

	g.Plot(0, 1, red)
	assert.Equal(t, grid.Cell{Glyph: "▄", Style: grid.Style{Fg: red, Bg: blue}}, g.At(0, 0))
	g.Plot(0, 0, green)
	assert.Equal(t, grid.Halves(green, red), g.At(0, 0))
	g.Plot(0, 1, green)
	for _, outside := range [][2]int{{0, -1}, {0, 2}, {-1, 0}, {1, 0}} {
		g.Plot(outside[0], outside[1], red)
	}
	assert.Equal(t, grid.Cell{Glyph: " ", Style: grid.Style{Bg: green}}, g.At(0, 0))
}

func TestAStampIsScaledAndClippedAndHasHoles(t *testing.T) {
	const red, blue grid.Color = 0xff0000, 0x0000ff
	sheet := grid.NewSprite("\nrr r.\nrr .r")
	g := grid.New(3, 2)
	g.Paint(g.PixelBounds(), blue)
	g.Stamp(image.Pt(0, -1), sheet.Frame(1, 2), 2, map[byte]grid.Color{'r': red})
	assert.Equal(t, []grid.Cell{grid.Halves(red, blue), grid.Halves(red, blue), grid.Halves(blue, red)}, g.Row(0))
	assert.Equal(t, []grid.Cell{grid.Halves(blue, blue), grid.Halves(blue, blue), grid.Halves(red, blue)}, g.Row(1))
}
