package ui

import (
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
)

// List is rows of which one is selected. It scrolls if they do not fit.
type List struct{ list *tview.List }

// NewList returns a list of the given rows.
func NewList(rows ...string) List {
	l := List{tview.NewList().ShowSecondaryText(false).SetHighlightFullLine(true)}
	for range rows {
		l.list.AddItem("", "", 0, nil)
	}
	l.Relabel(rows)
	return l
}

// Relabel changes the text of every row.
func (l List) Relabel(rows []string) {
	for i, row := range rows {
		// tview reads [red] as a colour, and its Escape misses some tags. A
		// space of no width breaks them all.
		l.list.SetItemText(i, " "+strings.ReplaceAll(grid.Printable(row), "[", "[\u200b"), "")
	}
}

// Selected returns the index of the selected row.
func (l List) Selected() int { return l.list.GetCurrentItem() }

// Select moves the selection to a row.
func (l List) Select(index int) { l.list.SetCurrentItem(index) }

// Handle moves the selection. The first player need not reach for the arrows.
func (l List) Handle(event terminal.Event) {
	switch key := event.Typed(); key {
	case "w":
		press(l.list, terminal.Up, 0)
	case "s":
		press(l.list, terminal.Down, 0)
	case terminal.Up, terminal.Down, terminal.Tab, terminal.Home, terminal.End, terminal.PageUp, terminal.PageDown:
		press(l.list, key, 0)
	}
}

// Draw shows the list in some rows of a panel.
func (l List) Draw(p Panel, row, height int) {
	l.list.SetMainTextStyle(style(p.Plain)).SetSelectedStyle(style(p.Players[0].Reversed()))
	p.place(l.list, Box{-1, row, p.Width + 2, height})
}

// Field is a line of text being edited.
type Field struct{ field *tview.InputField }

// NewField starts editing a text that may grow to maxLength code points.
func NewField(text string, maxLength int) Field {
	field := tview.NewInputField().SetText(grid.Printable(text))
	field.SetAcceptanceFunc(func(text string, _ rune) bool { return utf8.RuneCountInString(text) <= maxLength })
	field.Focus(nil)
	return Field{field}
}

// Text returns the text so far.
func (f Field) Text() string { return f.field.GetText() }

// Handle types a key.
func (f Field) Handle(event terminal.Event) {
	if event.Typed() != "" {
		press(f.field, event.Key, event.Text)
	}
}

// Draw shows the field across a row of a panel.
func (f Field) Draw(p Panel, row int) {
	f.field.SetFieldStyle(style(p.Strong))
	p.place(f.field, Box{0, row, p.Width, 1})
}

// Paragraph wraps a text into some rows of the panel.
func (p Panel) Paragraph(row, height int, text Span) {
	view := tview.NewTextView().SetText(grid.Printable(text.Text)).SetTextStyle(style(text.Style))
	p.place(view, Box{0, row, p.Width, height})
}

func (p Panel) place(widget tview.Primitive, box Box) {
	widget.SetRect(p.X+box.X, p.Y+box.Y, box.Width, box.Height)
	widget.Draw(canvas{grid: p.Grid, blank: p.Plain})
}

// press gives a widget a character or, without one, a named key.
func press(widget tview.Primitive, key terminal.Key, text rune) {
	code := tcell.KeyRune
	if text == 0 {
		code = map[terminal.Key]tcell.Key{
			terminal.Up: tcell.KeyUp, terminal.Down: tcell.KeyDown, terminal.Tab: tcell.KeyTab,
			terminal.Left: tcell.KeyLeft, terminal.Right: tcell.KeyRight,
			terminal.Home: tcell.KeyHome, terminal.End: tcell.KeyEnd,
			terminal.PageUp: tcell.KeyPgUp, terminal.PageDown: tcell.KeyPgDn,
			terminal.Backspace: tcell.KeyBackspace, terminal.Delete: tcell.KeyDelete,
		}[key]
	}
	widget.InputHandler()(tcell.NewEventKey(code, text, tcell.ModNone), func(tview.Primitive) {})
}
