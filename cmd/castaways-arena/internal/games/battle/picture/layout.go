package picture

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/art"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

const (
	headRows      = 3 // title, initiative, ritual and song
	plateRows     = 3 // name, health, condition
	panelRows     = 8 // heading, the six moves that a hero can have, keys
	maxSkyRows    = 3 // over the creatures' heads
	menuWidth     = 31
	maxPanelWidth = 104
)

// layout is where things go in a window, and what they can be drawn with.
type layout struct {
	art.Pen
	width, height       int
	scale               int // of the sprites
	sceneTop, sceneRows int
	creatures           int
}

func newLayout(g *grid.Grid, can tui.Abilities, order rules.Order) layout {
	l := layout{Pen: art.Pen(can), scale: 1, sceneTop: headRows, creatures: len(order.Creatures())}
	l.width, l.height = g.Size()
	room := l.height - headRows - plateRows - panelRows
	if l.Pixels() && room >= spriteHeight && l.width >= 2*(spriteWidth+1)*l.creatures {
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

func ink(color grid.Color) grid.Style { return grid.Style{Fg: color, Bg: night} }

func boldInk(color grid.Color) grid.Style { return grid.Style{Fg: color, Bg: night, Bold: true} }

func writeLines(g *grid.Grid, x, y int, lines []grid.Line) {
	for i, line := range lines {
		g.Write(x, y+i, line...)
	}
}

func wrap(text grid.Span, width int) []grid.Line { return grid.Line{text}.Wrap(width) }
