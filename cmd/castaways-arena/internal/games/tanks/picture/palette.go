package picture

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/render/grid"
)

const (
	soil      grid.Color = 0x1b1d1a
	paleSoil  grid.Color = 0x222521 // on every other cell, so that cells can be counted
	stone     grid.Color = 0x6c6c6c
	leaf      grid.Color = 0x1f8724
	darkLeaf  grid.Color = 0x145f1a
	crate     grid.Color = 0xaf875f
	darkCrate grid.Color = 0x875f3a
	medical   grid.Color = 0xd70000
	electric  grid.Color = 0xffff5f
	battery   grid.Color = 0x005f87
	shield    grid.Color = 0x00afaf
	flash     grid.Color = 0xafffff
	flame     grid.Color = 0xff5f00
	white     grid.Color = 0xffffff
	black     grid.Color = 0x000001

	// The panel keeps the terminal's background, so these must read on dark and on light.
	muted   grid.Color = 0x8a8a8a
	healthy grid.Color = 0x3faf4f
	charged grid.Color = 0x2f9fdf
	alarm   grid.Color = 0xef4f3f
)

// How much of a tank's colour its radar beam has.
const (
	chosenBeam = 0.30
	otherBeam  = 0.16
)

// removeColors leaves a picture in the terminal's own two colours. With only 8 or
// 16, some tanks and all faint text would take the colour of a light background.
func removeColors(g *grid.Grid) {
	width, height := g.Size()
	for y := range height {
		for x := range width {
			cell := g.At(x, y)
			cell.Fg, cell.Bg = grid.Default, grid.Default
			g.Set(x, y, cell)
		}
	}
}

// paint returns how a tank's colour looks.
func paint(color rules.Color) grid.Color {
	names := rules.Colors()
	seat := max(slices.Index(names[:], color), 0)
	return [...]grid.Color{0xff4b4b, 0x4b9bff, 0xffd700, 0xc77dff, 0xff9a2e, 0x6dff6d, 0xd0d0d0}[seat]
}
