package menu

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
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
	changed            bool       // from the usual
	needsKeys          bool       // so it is of no use on a phone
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
	table  *ui.Table
	arrows *screen.Buttons // the values, as they were drawn
	list   func() []option
}

func (m *menu) newOptionList(list func() []option) optionList {
	return optionList{m, new(ui.Table), new(screen.Buttons), list}
}

func (l optionList) selected() option {
	options := l.list()
	l.table.Selected = min(l.table.Selected, len(options)-1) // the list may have become shorter
	return options[l.table.Selected]
}

func (l optionList) choices() []ui.Choice {
	left, right := l.sideways("", l.stepSelected)
	return []ui.Choice{l.enter(l.words.Phrase("change"), l.changeSelected), left, right, l.back()}
}

// handle lets a click on a label show the option's help, and one on a value change it.
func (l optionList) handle(event terminal.Event) {
	click, arrow := l.table.Handle(event, len(l.list())), l.arrows.Press(event).Key
	switch {
	case click != ui.NoClick && arrow == terminal.Left:
		l.stepSelected(-1)
	case click != ui.NoClick && (arrow == terminal.Right || l.selected().step == nil):
		l.changeSelected()
	}
}

func (l optionList) stepSelected(by int) {
	if step := l.selected().step; step != nil {
		step(by)
	}
}

func (l optionList) changeSelected() {
	if selected := l.selected(); selected.step != nil {
		selected.step(+1)
	} else {
		selected.open()
	}
}

// drawTitled keeps to the west, so that what an option does to the sea can be seen.
func (l optionList) drawTitled(g *grid.Grid, title grid.Span, hints *ui.Choices) {
	options, help := l.list(), l.selected().help
	content := grid.Table{Columns: []grid.Column{{}, {Grow: true, Shrink: true}}}
	labelWidth := 0
	for _, o := range options {
		labelWidth = max(labelWidth, grid.Width(o.label))
		value := "  " + o.value
		if o.step != nil {
			value = "< " + o.value + " >"
		}
		content.AddSpans(l.theme.Plain.Say(o.label), o.ink.Say(value))
	}
	panel := l.theme.Panel(g, westward(g, optionsWidth, len(options)+helpRows+3), title)
	l.table.Draw(panel, panel.Height-helpRows-1, content)
	l.arrows.Clear()
	for row := range panel.Height {
		const arrowWidth = 4 // with the gap before it and the space after it
		l.arrows.Add(panel.X+labelWidth, panel.Y+row, panel.Width-labelWidth, terminal.Right)
		l.arrows.Add(panel.X+labelWidth, panel.Y+row, arrowWidth, terminal.Left)
	}
	panel.Paragraph(panel.Height-helpRows, l.theme.Faint.Say(help))
	hints.DrawOnOutline(panel, l.keys())
}
