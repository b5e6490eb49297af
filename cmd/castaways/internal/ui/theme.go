package ui

import (
	"fmt"

	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Ink is a style of writing on a panel.
type Ink grid.Style

// Span is a piece of a line, in one ink.
type Span struct {
	Text string
	Ink  Ink
}

// Say returns text in this ink.
func (i Ink) Say(text string) Span { return Span{text, i} }

// Sayf is Say with a format.
func (i Ink) Sayf(format string, args ...any) Span { return i.Say(fmt.Sprintf(format, args...)) }

// Reversed swaps ink and paper, which stands out even without colours.
func (i Ink) Reversed() Ink {
	i.Reverse, i.Bold = true, false
	return i
}

// Theme is the inks that a terminal can show. Each brings its own paper, so a
// light background changes nothing.
type Theme struct {
	Plain, Faint, Strong, Good, Alarm Ink
	Players                           [2]Ink
	Unicode                           bool
	pixels                            bool // the terminal can show half-blocks in colour
}

func newTheme(look render.Options) Theme {
	paper, plain, faint := grid.Color(0x121212), grid.Color(0xd0d0d0), grid.Color(0x8a8a8a)
	strong, good, alarm := grid.Color(0xffffff), grid.Color(0x87ff87), grid.Color(0xff5f5f)
	if look.Depth == render.Colors8 {
		faint, good, alarm = plain, 0x008000, 0x800000
	}
	t := Theme{
		Plain:   Ink{Fg: plain, Bg: paper},
		Faint:   Ink{Fg: faint, Bg: paper},
		Strong:  Ink{Fg: strong, Bg: paper, Bold: true},
		Good:    Ink{Fg: good, Bg: paper, Bold: true},
		Alarm:   Ink{Fg: alarm, Bg: paper, Bold: true},
		Unicode: !look.ASCII,
		pixels:  !look.ASCII && look.Depth <= render.Colors256 && look.Style != render.Text,
	}
	for player := range t.Players {
		t.Players[player] = Ink{Fg: look.PlayerColor(sim.Player(player)), Bg: paper, Bold: true}
	}
	return t
}

// Either returns the first text if the terminal can show it, else the second.
func (t Theme) Either(unicode, ascii string) string {
	if t.Unicode {
		return unicode
	}
	return ascii
}

// Name returns a player's name in their colour, cut to a width.
func (t Theme) Name(player sim.Player, name string, width int) Span {
	return t.Players[player].Say(grid.Truncate(name, width))
}

// Write prints spans in a row, and returns the column after them.
func Write(g *grid.Grid, x, y int, spans ...Span) int {
	for _, span := range spans {
		x = g.Print(x, y, span.Text, grid.Style(span.Ink))
	}
	return x
}

// WriteCentred prints spans around a column, or as near as the grid allows.
func WriteCentred(g *grid.Grid, x, y int, spans ...Span) {
	gridWidth, _ := g.Size()
	total := Width(spans...)
	Write(g, max(min(x-total/2, gridWidth-total), 0), y, spans...)
}

// Width returns the columns that spans take in a row.
func Width(spans ...Span) (total int) {
	for _, span := range spans {
		total += grid.Width(span.Text)
	}
	return total
}
