package picture

import (
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/tanks/world"
	"github.com/castaways/castaways/render/grid"
)

// letters draws each cell as two characters, which tell everything apart without colour.
type letters struct{ unicode bool }

func (letters) size() (columns, rows int) { return 2*world.Size + 2, world.Size + 2 }

func (l letters) draw(g *grid.Grid, left, top int, tiles *world.Cells[tile]) {
	columns, rows := l.size()
	g.Fill(left, top, columns, rows, grid.Cell{Glyph: either(l.unicode, "▒", "#"), Style: grid.Style{Fg: muted}})
	for p := range world.Field() {
		t := tiles.At(p)
		look := l.look(t)
		if !look.style.Reverse {
			look.style.Bg = t.ground
		}
		g.Print(left+2*p.X-1, top+p.Y, look.text, look.style)
	}
}

func (l letters) look(t tile) span {
	switch t.thing {
	case nothing:
		return span{either(t.beam, "::", "  "), grid.Style{Fg: muted}}
	case tree:
		return span{either(l.unicode, "▓▓", "##"), grid.Style{Fg: leaf}}
	case healthCharger:
		return span{"H+", grid.Style{Fg: alarm, Bold: true}}
	case energyCharger:
		return span{"E+", grid.Style{Fg: charged, Bold: true}}
	case pack:
		return span{"M+", grid.Style{Fg: crate, Bold: true}}
	case missile:
		return span{"*" + arrow(t.facing, l.unicode), grid.Style{Fg: t.color, Bold: true}}
	case explosion:
		return span{"><", grid.Style{Fg: flame, Bold: true, Reverse: true}}
	default:
		return badge(t.seat, t.facing, t.color, l.unicode)
	}
}

func (l letters) sample(t thing) span { return l.look(tile{thing: t}) }

// badge is a tank in two characters: its seat and where it faces.
func badge(seat int, facing board.Direction, color grid.Color, unicode bool) span {
	return span{strconv.Itoa(seat+1) + arrow(facing, unicode), grid.Style{Fg: color, Bold: true, Reverse: true}}
}

func arrow(d board.Direction, unicode bool) string {
	return either(unicode, [...]string{"↑", "→", "↓", "←"}[d], "^>v<"[d:d+1])
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
