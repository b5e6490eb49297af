package menu

import (
	"slices"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/render/grid"
)

// column describes one column of a table.
type column struct {
	heading  string
	right    bool // aligned to the right
	flexible bool // it gets the room that the others leave, and is clipped to that
}

// table is a tview table of which one row is selected. It scrolls if the rows do not fit.
type table struct {
	view     *tview.Table
	widget   *widget.Widget
	headings int // rows above the first that can be selected
}

func newTable() *table {
	view := tview.NewTable().SetSelectable(true, false).SetWrapSelection(true, false)
	return &table{view: view, widget: widget.New(view)}
}

// selected returns the index of the selected row.
func (t *table) selected() int {
	row, _ := t.view.GetSelection()
	return max(row-t.headings, 0)
}

func (t *table) selectRow(index int) { t.view.Select(index+t.headings, 0) }

// handle moves the selection.
func (t *table) handle(event terminal.Event) {
	switch key := event.Typed(); key {
	case terminal.Up, "w":
		t.widget.Press(terminal.Up)
	case terminal.Down, terminal.Tab, "s":
		t.widget.Press(terminal.Down)
	case terminal.Home, terminal.End, terminal.PageUp, terminal.PageDown:
		t.widget.Press(key)
	}
}

// fill replaces the cells, to suit a panel of some width. The selection stays.
func (t *table) fill(theme ui.Theme, width int, columns []column, rows [][]grid.Span) {
	selected := min(t.selected(), len(rows)-1)
	t.headings = 0
	if slices.ContainsFunc(columns, func(c column) bool { return c.heading != "" }) {
		var headings []grid.Span
		for _, c := range columns {
			headings = append(headings, theme.Faint.Say(c.heading))
		}
		t.headings, rows = 1, append([][]grid.Span{headings}, rows...)
	}
	widths := columnWidths(width, columns, rows)
	t.view.Clear().SetFixed(t.headings, 0).SetSelectedStyle(widget.Style(theme.Players[0].Reversed()))
	for y, row := range rows {
		for x, span := range row {
			// The padding is in the text, so that the selection is one unbroken bar.
			pad := ui.Pad
			if columns[x].right {
				pad = ui.PadLeft
			}
			text := " " + pad(grid.Clip(span.Text, widths[x]), widths[x])
			if x == len(row)-1 {
				text += " "
			}
			cell := tview.NewTableCell(widget.Text(text)).SetStyle(widget.Style(span.Style))
			t.view.SetCell(y, x, cell.SetSelectable(y >= t.headings))
		}
	}
	t.selectRow(selected)
}

// columnWidths gives each column what it needs, and evens out the difference among the flexible ones.
func columnWidths(width int, columns []column, rows [][]grid.Span) []int {
	const gap = 2
	widths, spare := make([]int, len(columns)), width-gap*(len(columns)-1)
	var flexible []int
	for x, c := range columns {
		for _, row := range rows {
			widths[x] = max(widths[x], grid.Width(row[x].Text))
		}
		spare -= widths[x]
		if c.flexible {
			flexible = append(flexible, x)
		}
	}
	byWidth := func(a, b int) int { return widths[a] - widths[b] }
	for ; spare > 0; spare-- {
		widths[slices.MinFunc(flexible, byWidth)]++
	}
	for ; spare < 0; spare++ {
		widths[slices.MaxFunc(flexible, byWidth)]--
	}
	return widths
}

// draw shows the table in the first rows of a panel, with marks in the outline if there is more.
func (t *table) draw(panel ui.Panel, height int) {
	panel.Widget(0, height, t.widget)
	offset, _ := t.view.GetOffset()
	edge := panel.X + panel.Width + 1
	if offset > 0 {
		panel.Grid.Write(edge, panel.Y+t.headings, panel.Strong.Say(panel.Either("▲", "^")))
	}
	if offset+height < t.view.GetRowCount() {
		panel.Grid.Write(edge, panel.Y+height-1, panel.Strong.Say(panel.Either("▼", "v")))
	}
}
