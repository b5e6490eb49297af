package play

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const detailsWidth, detailsHeight = 100, 30 // at most

// detail draws the table of the round, and the scores over time.
func (p painter) detail(g *grid.Grid, e *Ending, hints []ui.Hint) {
	_, height := g.Size()
	panel := p.Panel(g, ui.Centred(g, detailsWidth, min(height-2, detailsHeight)), p.Strong.Say(p.title(e)))
	tableRows := 1 + len(e.View.Boats)
	panel.Widget(0, tableRows, widget.New(p.table(e, panel.Width)))
	keys := p.HintLines(panel.Width, hints...)
	plot(panel, tableRows+1, panel.Height-tableRows-1-len(keys), e)
	panel.CentreLines(panel.Height-len(keys), keys)
}

func (p painter) table(e *Ending, width int) *tview.Table {
	table := tview.NewTable()
	table.SetBorderPadding(0, 0, 1, 1)
	headings := []string{
		p.Words.Phrase("score"), p.Words.Phrase("rescued"),
		p.Words.Phrase("rams"), p.Words.Phrase("reefs"), p.Words.Phrase("sunk"),
	}
	figure := func(row, column int, text string, style grid.Style) {
		cell := tview.NewTableCell(widget.Text(text)).SetAlign(tview.AlignRight).SetExpansion(1)
		table.SetCell(row, 1+column, cell.SetStyle(widget.Style(style)))
	}
	for column, heading := range headings {
		figure(0, column, heading, p.Faint)
		width -= grid.Width(heading) + 1
	}
	all := e.deeds()
	for rank, player := range e.ranking() {
		name := p.Name(player, stroke(p.Theme, player, level)+" "+e.Names[player], width)
		table.SetCell(1+rank, 0, tview.NewTableCell(widget.Text(name.Text)).SetStyle(widget.Style(name.Style)))
		boat, did := e.View.Boats[player], all[player]
		for column, value := range []int{boat.Score, boat.Delivered, did.rams, did.reefs, did.wrecks} {
			figure(1+rank, column, strconv.Itoa(value), p.Strong)
		}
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

// stroke returns a piece of a player's line. The lines differ in more than colour.
func stroke(theme ui.Theme, player sim.Player, piece part) string {
	if !theme.Unicode {
		return strconv.Itoa(player.Number())
	}
	glyphs := [sim.MaxBoats]string{
		"─│╯╭╮╰",
		"━┃┛┏┓┗",
		"═║╝╔╗╚",
		"╌╎┘┌┐└",
	}[player]
	return strings.Split(glyphs, "")[piece]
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
