package picture

import (
	"image"
	"strconv"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks/rules"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// pixels draws each cell as a square sprite, two pixels to a character.
type pixels struct {
	sheet grid.Sprite
	side  int // of a sprite
	zoom  int // pixels to each of the sprite's
}

// pixelSizes are the ways to draw the field in pixels, the smallest first.
var pixelSizes = []pixels{{smallSprites, 3, 1}, {largeSprites, 4, 1}, {smallSprites, 3, 2}, {largeSprites, 4, 2}}

// The sheets have a sprite for each thing, in order, facing north. Each letter is an ink.
var (
	smallSprites = grid.NewSprite(`
... lLl wrw bbe w.w .w. fef .T.
... LLl rrr eee C.C .T. ewe T*T
... lll wrw ebb ccc ... fef t.t`)

	largeSprites = grid.NewSprite(`
.... lLLl wrrw bbeb .... .ww. .fe. .TT.
.... LLLl rrrr beeb w.w. .TT. ewwf .TT.
.... LLll rrrr beeb C.C. .tt. fwwe T**T
.... llll wrrw bebb cccc .... .ef. TttT`)
)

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
	inside := p.inside().Add(image.Pt(left, 2*top))
	g.Paint(inside.Inset(-1), stone)
	for cell := range rules.Field() {
		t := tiles.At(cell)
		corner := inside.Min.Add(image.Pt(cell.X-1, cell.Y-1).Mul(p.side * p.zoom))
		for at, letter := range p.sheet.Frame(int(t.thing), p.side).Letters() {
			for range t.facing {
				at = image.Pt(p.side-1-at.Y, at.X) // a quarter turn clockwise
			}
			g.Paint(grid.Rect(at.X*p.zoom, at.Y*p.zoom, p.zoom, p.zoom).Add(corner), t.ink(letter))
		}
	}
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

// letters draws each cell as two characters, which tell everything apart without colour.
type letters struct{ tui.Abilities }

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
		return grid.Style{Fg: t.color, Bold: true}.Say("*" + l.Glyph(t.facing.Arrows()))
	case explosion:
		return grid.Style{Fg: flame, Bold: true, Reverse: true}.Say("><")
	default:
		return badge(l.Abilities, t.seat, t.facing, t.color)
	}
}

func (l letters) sample(t thing) grid.Span { return l.look(tile{thing: t}) }

// badge is a tank in two characters: its seat and where it faces.
func badge(can tui.Abilities, seat int, facing board.Direction, color grid.Color) grid.Span {
	return grid.Style{Fg: color, Bold: true, Reverse: true}.Say(strconv.Itoa(seat+1) + can.Glyph(facing.Arrows()))
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}
