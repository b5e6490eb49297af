package picture

import (
	"image"
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/art"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/render/grid"
)

// letters draws each cell as two characters, which tell everything apart without colour.
type letters struct{ art.Pen }

func (letters) size() (columns, rows int) { return 2*rules.Size + 2, rules.Size + 2 }

func (letters) inside() image.Rectangle { return image.Rect(1, 2, 1+2*rules.Size, 2+2*rules.Size) }

func (l letters) draw(g *grid.Grid, left, top int, tiles *rules.Cells[tile]) {
	columns, rows := l.size()
	g.Fill(left, top, columns, rows, grid.Cell{Glyph: l.Glyph("▒", "#"), Style: grid.Style{Fg: muted}})
	for p := range rules.Field() {
		t := tiles.At(p)
		look := l.look(t)
		if !look.Style.Reverse {
			look.Style.Bg = t.ground
		}
		g.Print(left+2*p.X-1, top+p.Y, look.Text, look.Style)
	}
}

func (l letters) look(t tile) grid.Span {
	switch t.thing {
	case nothing:
		return grid.Style{Fg: muted}.Say(either(t.beam, "::", "  "))
	case tree:
		return grid.Style{Fg: leaf}.Say(l.Glyph("▓▓", "##"))
	case healthCharger:
		return grid.Style{Fg: alarm, Bold: true}.Say("H+")
	case energyCharger:
		return grid.Style{Fg: charged, Bold: true}.Say("E+")
	case pack:
		return grid.Style{Fg: crate, Bold: true}.Say("M+")
	case missile:
		return grid.Style{Fg: t.color, Bold: true}.Say("*" + l.Arrow(t.facing))
	case explosion:
		return grid.Style{Fg: flame, Bold: true, Reverse: true}.Say("><")
	default:
		return badge(l.Pen, t.seat, t.facing, t.color)
	}
}

func (l letters) sample(t thing) grid.Span { return l.look(tile{thing: t}) }

// badge is a tank in two characters: its seat and where it faces.
func badge(pen art.Pen, seat int, facing board.Direction, color grid.Color) grid.Span {
	return grid.Style{Fg: color, Bold: true, Reverse: true}.Say(strconv.Itoa(seat+1) + pen.Arrow(facing))
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
