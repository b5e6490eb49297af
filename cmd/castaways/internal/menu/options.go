package menu

import (
	"cmp"
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

const (
	optionsWidth = 52
	helpRows     = 3
)

// option is a row of the settings or the set-up. It is either stepped through its values, or opened.
type option struct {
	label, value, help string
	ink                grid.Style // of the value, if not plain
	step               func(by int)
	open               func()
}

// cycle returns the value some steps from the current one, going round at the ends.
func cycle[T comparable](values []T, current T, by int) T {
	return values[(slices.Index(values, current)+by+len(values))%len(values)]
}

// optionList is options in a table, with the help of the selected one below.
type optionList struct {
	*menu
	table *table
	list  func() []option
}

func (m *menu) newOptionList(list func() []option) optionList { return optionList{m, newTable(), list} }

func (l optionList) refresh() { l.fill(l.list()) }

func (l optionList) fill(options []option) {
	var rows [][]grid.Span
	for _, o := range options {
		value := l.theme.Plain.Say("  " + o.value)
		if o.step != nil {
			value.Text = "< " + o.value + " >"
		}
		if o.ink != (grid.Style{}) {
			value.Style = o.ink
		}
		rows = append(rows, []grid.Span{l.theme.Plain.Say(o.label), value})
	}
	l.table.fill(l.theme, optionsWidth-4, []column{{}, {flexible: true}}, rows)
}

func (l optionList) handle(event terminal.Event) {
	if ui.Leaves(event) {
		l.loop.Pop()
		return
	}
	by := sideways(event)
	if by == 0 && !ui.Confirms(event) {
		l.table.handle(event)
		return
	}
	if selected := l.list()[l.table.selected()]; selected.step != nil {
		selected.step(cmp.Or(by, +1))
	} else if by == 0 {
		selected.open()
	}
	l.refresh()
}

// drawTitled keeps to the west, so that what a choice does to the sea can be seen.
func (l optionList) drawTitled(g *grid.Grid, title grid.Span, hints ...ui.Hint) {
	options := l.list()
	l.fill(options)
	panel := l.theme.Panel(g, westward(g, optionsWidth, len(options)+helpRows+3), title)
	l.table.draw(panel, panel.Height-helpRows-1)
	panel.Paragraph(panel.Height-helpRows, l.theme.Faint.Say(options[l.table.selected()].help))
	panel.Hints(append(hints, l.backHint())...)
}
