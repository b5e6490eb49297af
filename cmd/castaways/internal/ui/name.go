package ui

import (
	"strings"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/render/grid"
)

// NameForm asks for a player's name.
type NameForm struct {
	widget  *widget.Widget
	choices *Choices
}

// NewNameForm starts with a name in its field, and shows the placeholder while that is empty.
// Enter calls save with what was typed, which may be nothing. Esc calls cancel.
func NewNameForm(words *lang.Words, name, placeholder string, save func(name string), cancel func()) *NameForm {
	field := tview.NewInputField().SetLabel(words.Phrase("Name"))
	field.SetText(grid.Printable(name)).SetPlaceholder(widget.Text(placeholder))
	field.SetAcceptanceFunc(tview.InputFieldMaxLength(prefs.MaxNameLength))
	form := tview.NewForm().AddFormItem(field)
	form.SetBorderPadding(0, 0, 1, 1)
	keep := func() { save(strings.TrimSpace(grid.Printable(field.GetText()))) }
	return &NameForm{widget.New(form), NewChoices(func() []Choice {
		return []Choice{
			{Key: terminal.Enter, Label: words.Phrase("save"), Do: keep},
			{Key: terminal.Escape, Label: words.Phrase("cancel"), Do: cancel},
		}
	})}
}

// Handle takes a key or a paste.
func (f *NameForm) Handle(event terminal.Event) {
	if event.Key != terminal.Space && f.choices.Handle(event) {
		return
	}
	f.widget.Handle(event)
}

// Draw shows the form in the middle of the window.
func (f *NameForm) Draw(g *grid.Grid, keys Keys, title grid.Span) {
	const width, height = 52, 5
	panel := keys.Panel(g, grid.Centred(g.Bounds(), width, height), title)
	panel.Widget(1, 1, f.widget)
	f.choices.DrawOnOutline(panel, keys)
}
