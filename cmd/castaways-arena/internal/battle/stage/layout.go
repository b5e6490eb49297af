package stage

import (
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/battle/rules"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
)

const (
	headRows      = 3 // title, initiative, omens
	plateRows     = 3 // name, health, condition
	panelRows     = 8 // heading, the six moves that a hero can have, keys
	maxSkyRows    = 3 // over the creatures' heads
	menuWidth     = 31
	maxPanelWidth = 104
)

// layout is where things go in a window, and what they can be drawn with.
type layout struct {
	width, height       int
	unicode, pixels     bool
	scale               int // of the sprites
	sceneTop, sceneRows int
	creatures           int
}

func newLayout(g *grid.Grid, can terminal.Abilities, order rules.Order) layout {
	l := layout{
		unicode: can.Unicode, pixels: can.Unicode && can.Colors >= 256,
		scale: 1, sceneTop: headRows, creatures: len(order.Creatures()),
	}
	l.width, l.height = g.Size()
	room := l.height - headRows - plateRows - panelRows
	if l.pixels && room >= spriteHeight && l.width >= 2*(spriteWidth+1)*l.creatures {
		l.scale = 2
	}
	figureRows := spriteHeight * l.scale / 2
	l.sceneRows = figureRows + min((room-figureRows)/2, maxSkyRows)
	return l
}

func (l layout) plateTop() int { return l.sceneTop + l.sceneRows }
func (l layout) panelTop() int { return l.plateTop() + plateRows }

// centre returns the column on which a creature stands.
func (l layout) centre(c rules.Creature) int {
	slot := min(l.width/l.creatures, (spriteWidth+2)*l.scale)
	gap := min(l.width-slot*l.creatures, slot)
	x := (l.width-slot*l.creatures-gap)/2 + slot*int(c) + slot/2
	if !c.IsHero() {
		x += gap
	}
	return x
}

func (l layout) glyph(unicode, ascii string) string {
	if l.unicode {
		return unicode
	}
	return ascii
}

func ink(color grid.Color) grid.Style { return grid.Style{Fg: color, Bg: night} }

func printCentred(g *grid.Grid, x, y int, text string, style grid.Style) {
	g.Print(x-grid.Width(text)/2, y, text, style)
}

// span is a piece of text in one style.
type span struct {
	text  string
	style grid.Style
}

// printSpans centres the spans on a row.
func printSpans(g *grid.Grid, y int, spans []span) {
	x, _ := g.Size()
	for _, s := range spans {
		x -= grid.Width(s.text)
	}
	x = max(x/2, 0)
	for _, s := range spans {
		x = g.Print(x, y, s.text, s.style)
	}
}

func printLines(g *grid.Grid, x, y int, lines []span) {
	for i, line := range lines {
		g.Print(x, y+i, line.text, line.style)
	}
}

// wrap breaks text between words into lines of at most width columns.
func wrap(text string, width int, style grid.Style) []span {
	var lines []span
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last].text)+1+len(word) <= width {
			lines[last].text += " " + word
		} else {
			lines = append(lines, span{word, style})
		}
	}
	return lines
}
