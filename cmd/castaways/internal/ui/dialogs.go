package ui

import (
	"cmp"
	"strings"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/render/grid"
)

// LineForm asks for one line of text.
type LineForm struct {
	widget  *widget.Widget
	choices *Choices
	field   screen.Field
}

// Question describes a LineForm.
type Question struct {
	Label, Text string
	Placeholder string // shown while the field is empty
	MaxLength   int
	Verb        string            // what Enter does
	Answer      func(text string) // gets what was typed, which may be nothing
	Cancel      func()
}

// NewNameForm asks for a player's name.
func NewNameForm(words *lang.Words, name, placeholder string, save func(name string), cancel func()) *LineForm {
	return NewLineForm(words, Question{
		Label: words.Phrase("Name"), Text: name, Placeholder: placeholder, MaxLength: prefs.MaxNameLength,
		Verb: words.Phrase("save"), Answer: save, Cancel: cancel,
	})
}

// NewLineForm returns a form whose answer is always printable.
func NewLineForm(words *lang.Words, q Question) *LineForm {
	field := tview.NewInputField().SetLabel(q.Label)
	field.SetText(grid.Printable(q.Text)).SetPlaceholder(widget.Text(q.Placeholder))
	field.SetAcceptanceFunc(tview.InputFieldMaxLength(q.MaxLength))
	form := tview.NewForm().AddFormItem(field)
	form.SetBorderPadding(0, 0, 1, 1)
	answer := func() { q.Answer(strings.TrimSpace(grid.Printable(field.GetText()))) }
	return &LineForm{widget.New(form), NewChoices(func() []Choice {
		return []Choice{
			{Key: terminal.Enter, Label: q.Verb, Do: answer},
			{Key: terminal.Escape, Label: words.Phrase("cancel"), Do: q.Cancel},
		}
	}), screen.Field{Text: grid.Printable(q.Text), Placeholder: cmp.Or(q.Placeholder, q.Label), MaxLength: q.MaxLength}}
}

// Handle takes a key or a paste.
func (f *LineForm) Handle(event terminal.Event) {
	if event.Key != terminal.Space && f.choices.Handle(event) {
		return
	}
	f.widget.Handle(event)
}

// Draw shows the form in the middle of the window.
func (f *LineForm) Draw(g *grid.Grid, keys Keys, title grid.Span) {
	const width, height = 52, 5
	panel := keys.Panel(g, grid.Centred(g.Bounds(), width, height), title)
	f.widget.Draw(g, grid.Rect(panel.X-1, panel.Y+1, panel.Width+2, 1), keys.widgets())
	f.choices.DrawOnOutline(panel, keys)
}

// maxParagraphWidth keeps a dialog in the smallest window, though an error may quote any amount of a file.
const maxParagraphWidth = 400

// Dialog is a notice or a question, which stays until it is answered.
type Dialog struct {
	theme     Theme
	widget    *widget.Widget
	choices   *Choices
	textWidth int // of its longest line, before any is wrapped
}

// NewDialog starts with the first button selected. It answers with a button's index, or with -1 for Esc.
func NewDialog(theme Theme, title, text string, buttons []string, answer func(button int)) *Dialog {
	d, lines := &Dialog{theme: theme}, strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = grid.Clip(line, maxParagraphWidth)
		d.textWidth = max(d.textWidth, grid.Width(lines[i]))
	}
	modal := tview.NewModal().SetText(widget.Text(strings.Join(lines, "\n"))).AddButtons(buttons)
	modal.SetTitle(widget.Text(" " + title + " ")).SetTitleColor(widget.Color(theme.Gold.Fg))
	modal.SetDoneFunc(func(button int, _ string) { answer(button) })
	d.widget = widget.New(modal)
	d.choices = NewChoices(func() []Choice {
		return []Choice{
			{Key: terminal.Escape, Also: []terminal.Key{"q"}, Do: func() { answer(-1) }},
			{Key: terminal.Enter, Do: func() { d.widget.Press(terminal.Enter) }},
			{
				Key: terminal.Tab, Also: []terminal.Key{terminal.Left, terminal.Right, "a", "d"}, Repeats: true,
				Do: func() { d.widget.Press(terminal.Tab) },
			},
		}
	})
	return d
}

// Handle takes a key, or a click on a button.
func (d *Dialog) Handle(event terminal.Event) {
	if event.Kind == terminal.Clicked {
		d.widget.Handle(event)
	} else {
		d.choices.Handle(event)
	}
}

// Draw shows the dialog in the middle of the window.
func (d *Dialog) Draw(g *grid.Grid) {
	const narrowest, widest, border = 40, 68, 4
	width, height := g.Size()
	// A modal gives its text a third of its area, so the area is wider than the window.
	areaWidth := 3 * min(max(d.textWidth, narrowest), widest, width-border)
	d.widget.Draw(g, grid.Rect((width-areaWidth)/2, 0, areaWidth, height), d.theme.widgets())
}

// widgets returns the theme for tview's widgets.
func (t Theme) widgets() widget.Theme {
	field := grid.Style{Fg: t.Strong.Fg, Bg: 0x303030}
	return widget.Theme{Plain: t.Plain, Faint: t.Faint, Field: field, Selected: t.Players[0], Unicode: t.Unicode}
}
