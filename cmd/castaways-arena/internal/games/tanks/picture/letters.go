package picture

import (
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/art"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/world"
	"github.com/castaways/castaways/render/grid"
)

// letters draws each cell as two characters, which tell everything apart without colour.
type letters struct{ art.Pen }

func (letters) size() (columns, rows int) { return 2*world.Size + 2, world.Size + 2 }

func (l letters) draw(g *grid.Grid, left, top int, tiles *world.Cells[tile]) {
	columns, rows := l.size()
	g.Fill(left, top, columns, rows, grid.Cell{Glyph: l.Glyph("▒", "#"), Style: grid.Style{Fg: muted}})
	for p := range world.Field() {
		t := tiles.At(p)
		look := l.look(t)
		if !look.Style.Reverse {
			look.Style.Bg = t.ground
		}
		g.Print(left+2*p.X-1, top+p.Y, look.Text, look.Style)
	}
}

func (l letters) look(t tile) art.Span {
	switch t.thing {
	case nothing:
		return art.Text(either(t.beam, "::", "  "), grid.Style{Fg: muted})
	case tree:
		return art.Text(l.Glyph("▓▓", "##"), grid.Style{Fg: leaf})
	case healthCharger:
		return art.Text("H+", grid.Style{Fg: alarm, Bold: true})
	case energyCharger:
		return art.Text("E+", grid.Style{Fg: charged, Bold: true})
	case pack:
		return art.Text("M+", grid.Style{Fg: crate, Bold: true})
	case missile:
		return art.Text("*"+l.Arrow(t.facing), grid.Style{Fg: t.color, Bold: true})
	case explosion:
		return art.Text("><", grid.Style{Fg: flame, Bold: true, Reverse: true})
	default:
		return badge(l.Pen, t.seat, t.facing, t.color)
	}
}

func (l letters) sample(t thing) art.Span { return l.look(tile{thing: t}) }

// badge is a tank in two characters: its seat and where it faces.
func badge(pen art.Pen, seat int, facing board.Direction, color grid.Color) art.Span {
	return art.Text(strconv.Itoa(seat+1)+pen.Arrow(facing), grid.Style{Fg: color, Bold: true, Reverse: true})
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
