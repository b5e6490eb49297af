package play

import (
	"slices"
	"strconv"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const detailsWidth, detailsHeight = 100, 30 // at most

// detail draws the table of the round, and the scores over time.
func (p painter) detail(g *grid.Grid, e *Ending, choices *ui.Choices) {
	_, height := g.Size()
	box := grid.Centred(g.Bounds(), detailsWidth, min(height-2, detailsHeight))
	panel := p.Panel(g, box, p.Strong.Say(p.title(e)))
	table := p.table(e).Layout(panel.Width)
	panel.Lines(0, table)
	plot(panel, len(table)+1, panel.Height-len(table)-1-choices.Height(p.Keys, panel.Width), e)
	choices.Draw(panel, p.Keys)
}

func (p painter) table(e *Ending) *grid.Table {
	table := &grid.Table{Columns: []grid.Column{{Shrink: true}}, HeadingStyle: p.Faint}
	for _, heading := range []string{
		p.Words.Phrase("score"), p.Words.Phrase("rescued"),
		p.Words.Phrase("rams"), p.Words.Phrase("knocks"), p.Words.Phrase("sunk"),
	} {
		table.Columns = append(table.Columns, grid.Column{Heading: heading, Right: true, Grow: true, Gap: 1})
	}
	all := e.deeds()
	for _, player := range e.ranking() {
		row := []grid.Span{p.Players[player].Say(stroke(p.Theme, player, level) + " " + e.Names[player])}
		boat, did := e.View.Boats[player], all[player]
		for _, figure := range []int{boat.Score, boat.Delivered, did.rams, did.knocks, did.wrecks} {
			row = append(row, p.Strong.Sayf("%d", figure))
		}
		table.AddSpans(row...)
	}
	return table
}

const axisWidth = 7 // for a score and the axis itself

// plot draws the scores over the round, in some rows of a panel.
func plot(p ui.Panel, top, height int, e *Ending) {
	bottom, columns := top+height-2, p.Width-axisWidth
	highest, history := 1, make([][sim.MaxBoats]int, columns+1)
	for column := range history {
		history[column] = e.scoresAt(e.View.Tick * sim.Tick(column) / sim.Tick(columns))
		highest = max(highest, slices.Max(history[column][:]))
	}
	for row := top; row <= bottom; row++ {
		p.Line(axisWidth-1, row, p.Faint.Say(p.Either("┊", "|")))
	}
	p.Line(0, top, p.Faint.Sayf("%*d", axisWidth-2, highest))
	p.Line(0, bottom, p.Faint.Sayf("%*d", axisWidth-2, 0))
	p.Line(axisWidth, bottom+1, p.Faint.Sayf("0:00%*s", columns-len("0:00"), ui.ClockText(e.View.Tick)))

	rowAt := func(player sim.Player, column int) int {
		return bottom - (max(history[column][player], 0)*(bottom-top)+highest/2)/highest
	}
	for column := range columns {
		for turn := range e.View.Boats {
			// Where lines run together, they take turns on top.
			player := sim.Player((column + turn) % len(e.View.Boats))
			drawStroke(p, player, axisWidth+column, rowAt(player, column), rowAt(player, column+1))
		}
	}
}

// part is a piece of a plotted line.
type part int

const (
	level part = iota
	upright
	upFrom
	upTo
	downFrom
	downTo
)

// strokes has each player's line, a glyph for each part. They differ in more than colour.
var strokes = [sim.MaxBoats]string{"─│╯╭╮╰", "━┃┛┏┓┗", "═║╝╔╗╚", "╌╎┘┌┐└"}

// stroke returns a piece of a player's line.
func stroke(theme ui.Theme, player sim.Player, piece part) string {
	if !theme.Unicode {
		return strconv.Itoa(player.Number())
	}
	return string([]rune(strokes[player])[piece])
}

// drawStroke takes a player's line through one column, from one row to another.
func drawStroke(p ui.Panel, player sim.Player, column, from, to int) {
	put := func(row int, piece part) { p.Line(column, row, p.Players[player].Say(stroke(p.Theme, player, piece))) }
	for row := min(from, to) + 1; row < max(from, to); row++ {
		put(row, upright)
	}
	switch {
	case to == from:
		put(from, level)
	case to < from:
		put(from, upFrom)
		put(to, upTo)
	default:
		put(from, downFrom)
		put(to, downTo)
	}
}
