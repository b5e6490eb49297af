package picture

import (
	"image"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/render/grid"
)

// pixels draws each cell as a square sprite, two pixels to a character.
type pixels struct {
	side int // of a sprite: 3 or 4
	zoom int // pixels to each of the sprite's
}

// sprite returns the rows of a thing that faces north, with spaces between. Each letter is an ink.
func (p pixels) sprite(t thing) string {
	sprites := [...]struct{ small, large string }{
		nothing:       {"... ... ...", ".... .... .... ...."},
		tree:          {"lLl LLl lll", "lLLl LLLl LLll llll"},
		healthCharger: {"wrw rrr wrw", "wrrw rrrr rrrr wrrw"},
		energyCharger: {"bbe eee ebb", "bbeb beeb beeb bebb"},
		pack:          {"w.w C.C ccc", ".... w.w. C.C. cccc"},
		missile:       {".w. .T. ...", ".ww. .TT. .tt. ...."},
		explosion:     {"fef ewe fef", ".fe. ewwf fwwe .ef."},
		tank:          {".T. T*T t.t", ".TT. .TT. T**T TttT"},
	}
	return either(p.side == 3, sprites[t].small, sprites[t].large)
}

// ink returns the colour of a letter in a sprite.
func (t tile) ink(letter byte) grid.Color {
	turret := t.color
	if t.chosen {
		turret = white
	}
	return [...]grid.Color{
		'.': t.ground, 'T': t.color, 't': t.color.Blend(black, 0.3), '*': turret,
		'L': leaf, 'l': darkLeaf, 'C': crate, 'c': darkCrate,
		'r': medical, 'e': electric, 'b': battery, 'f': flame, 'w': white,
	}[letter]
}

// size counts a wall of one pixel all round.
func (p pixels) size() (columns, rows int) {
	columns = rules.Size*p.side*p.zoom + 2
	return columns, columns / 2
}

func (p pixels) inside() image.Rectangle {
	columns, _ := p.size()
	return image.Rect(0, 0, columns, columns).Inset(1)
}

func (p pixels) draw(g *grid.Grid, left, top int, tiles *rules.Cells[tile]) {
	columns, rows := p.size()
	inside := p.inside()
	color := func(x, y int) grid.Color {
		if !image.Pt(x, y).In(inside) {
			return stone
		}
		x, y = (x-inside.Min.X)/p.zoom, (y-inside.Min.Y)/p.zoom
		return p.spriteColor(tiles.At(board.Pos{X: 1 + x/p.side, Y: 1 + y/p.side}), x%p.side, y%p.side)
	}
	for row := range rows {
		for x := range columns {
			g.Set(left+x, top+row, grid.Halves(color(x, 2*row), color(x, 2*row+1)))
		}
	}
}

func (p pixels) spriteColor(t tile, x, y int) grid.Color {
	for range t.facing {
		x, y = y, p.side-1-x // a quarter turn back toward north
	}
	return t.ink(p.sprite(t.thing)[y*(p.side+1)+x])
}

func (pixels) sample(t thing) grid.Span {
	switch t {
	case healthCharger:
		return grid.Style{Fg: medical, Bg: white, Bold: true}.Say("+")
	case energyCharger:
		return grid.Style{Fg: electric, Bg: battery}.Say("▞")
	default:
		return grid.Style{Fg: crate, Bg: white}.Say("▄")
	}
}
