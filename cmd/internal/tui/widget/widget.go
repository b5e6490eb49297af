// Package widget puts tview's forms and modals on a screen.
//
// Build them as tview's manual says, and leave their colours alone: its
// standard ones are drawn as the [Theme]'s. Pass every text through [Text],
// except that of an input field.
package widget

import (
	"image"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// Widget does for a tview primitive what a tview.Application would: it keeps
// the focus, hands over keys and draws.
type Widget struct {
	root, focused tview.Primitive
	corner        image.Point // of where it was last drawn
}

// New gives a primitive the focus. Add a form's items and buttons first.
func New(root tview.Primitive) *Widget {
	w := &Widget{root: root}
	w.focus(root)
	return w
}

// focus moves the focus to the root or a part of it.
func (w *Widget) focus(part tview.Primitive) {
	if w.focused != nil {
		w.focused.Blur()
	}
	w.focused = part
	part.Focus(w.focus)
}

// Press passes on a named key, such as an arrow.
func (w *Widget) Press(key terminal.Key) { w.press(terminal.Event{Key: key}) }

// Handle passes on a key, a click, or the first line of a paste. A held Enter or Esc
// counts once, or it would answer one screen after another.
func (w *Widget) Handle(event terminal.Event) {
	repeats := event.Kind == terminal.KeyRepeated && event.Key != terminal.Enter && event.Key != terminal.Escape
	switch {
	case event.Kind == terminal.Pasted:
		w.paste(event.Paste)
	case event.Kind == terminal.Clicked:
		w.click(event.At.Sub(w.corner))
	case event.Kind == terminal.KeyPressed, repeats:
		w.press(event)
	}
}

func (w *Widget) click(at image.Point) {
	for _, action := range []tview.MouseAction{tview.MouseLeftDown, tview.MouseLeftUp, tview.MouseLeftClick} {
		w.root.MouseHandler()(action, tcell.NewEventMouse(at.X, at.Y, tcell.ButtonPrimary, tcell.ModNone), w.focus)
	}
}

// maxPastedChars is more than any field holds.
const maxPastedChars = 256

// paste types into an input field, so that as much as it accepts is kept.
func (w *Widget) paste(text string) {
	if _, isField := w.focused.(*tview.InputField); !isField {
		return
	}
	text = strings.TrimSpace(text)
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end]
	}
	chars := []rune(grid.Printable(strings.Join(strings.Fields(text), " ")))
	for _, char := range chars[:min(len(chars), maxPastedChars)] {
		w.press(terminal.Event{Text: char})
	}
}

var namedKeys = map[terminal.Key]tcell.Key{
	terminal.Up: tcell.KeyUp, terminal.Down: tcell.KeyDown,
	terminal.Left: tcell.KeyLeft, terminal.Right: tcell.KeyRight,
	terminal.Home: tcell.KeyHome, terminal.End: tcell.KeyEnd,
	terminal.PageUp: tcell.KeyPgUp, terminal.PageDown: tcell.KeyPgDn,
	terminal.Enter: tcell.KeyEnter, terminal.Escape: tcell.KeyEscape, terminal.Tab: tcell.KeyTab,
	terminal.Backspace: tcell.KeyBackspace, terminal.Delete: tcell.KeyDelete,
}

func (w *Widget) press(event terminal.Event) {
	code, isNamed := namedKeys[event.Key]
	handle := w.root.InputHandler()
	if handle == nil {
		return
	}
	switch {
	case isNamed:
		handle(tcell.NewEventKey(code, 0, tcell.ModNone), w.focus)
	case event.Text != 0:
		handle(tcell.NewEventKey(tcell.KeyRune, event.Text, tcell.ModNone), w.focus)
	}
}

// Draw shows the widget in an area of a grid, and nowhere else. A modal centres itself in the area.
func (w *Widget) Draw(g *grid.Grid, area image.Rectangle, theme Theme) {
	w.corner = area.Min
	w.root.SetRect(0, 0, area.Dx(), area.Dy())
	c := &canvas{Screen: tcell.NewSimulationScreen(""), grid: g, area: area, theme: theme}
	c.HideCursor()
	w.root.Draw(c)
	c.drawCursor()
}

// Text makes any text safe for a label, a cell or a title. tview reads [red] as
// a colour, and its Escape misses some tags. A space of no width breaks them all.
func Text(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = grid.Printable(line)
	}
	text = strings.ReplaceAll(strings.Join(lines, "\n"), "[", "[\u200b")
	return strings.ReplaceAll(text, "]", "\u200b]")
}
