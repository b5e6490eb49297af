package ending

import (
	"strconv"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/render/grid"
)

const detailsWidth, detailsHeight = 100, 30 // at most

// Detail draws the table of the round, and the scores over time.
func (p Painter) Detail(g *grid.Grid, e *Ending, hints []ui.Hint) {
	_, height := g.Size()
	panel := p.Panel(g, ui.Centred(g, detailsWidth, min(height-2, detailsHeight)), p.Strong.Say(p.title(e)))
	tableRows := 1 + len(e.View.Boats)
	panel.Widget(0, tableRows, widget.New(p.table(e, panel.Width)))
	keys := p.HintLines(panel.Width, hints...)
	plot(panel, tableRows+1, panel.Height-tableRows-1-len(keys), e)
	panel.CentreLines(panel.Height-len(keys), keys)
}

func (p Painter) table(e *Ending, width int) *tview.Table {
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
