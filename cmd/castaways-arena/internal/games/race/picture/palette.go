package picture

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/render/grid"
)

// The colours are among the fixed ones of a 256-colour terminal, so that they
// stay apart there.
const (
	grass        grid.Color = 0x005f00
	kerb         grid.Color = 0x5f875f
	asphalt      grid.Color = 0x262626
	paleAsphalt  grid.Color = 0x303030 // every other cell, to count speeds by
	chequerDark  grid.Color = 0x080808
	chequerLight grid.Color = 0xeeeeee
	ink          grid.Color = 0x080808 // on a car's own colour
	faint        grid.Color = 0x8a8a8a
)

func carColor(seat game.Seat) grid.Color { return [...]grid.Color{0x5fd7ff, 0xff87d7}[seat] }

// look is how an outcome is shown, among the options and at the end of a leg.
type look struct {
	glyph      string
	mark, tile grid.Color
}

// style puts a glyph of the given colour on the tile, where there are colours
// enough to keep the two apart.
func (l look) style(color grid.Color, shaded bool) grid.Style {
	if shaded {
		return grid.Style{Fg: color, Bg: l.tile, Bold: true}
	}
	return grid.Style{Fg: color, Bold: true}
}

func (o outcome) look() look {
	return [...]look{
		safe:     {"+", 0x87ff87, 0x6c6c6c},
		damaging: {"!", 0xffd700, 0x875f00},
		fatal:    {"x", 0xff5f5f, 0x870000},
	}[o]
}
