package menu

import (
	"errors"
	"image"
	"strings"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/render/grid"
)

// maxParagraphWidth keeps a dialog in the smallest window, though an error may quote any amount of a file.
const maxParagraphWidth = 400

// dialog is a tview modal: a notice or a question, which stays until it is answered.
type dialog struct {
	*menu
	widget    *widget.Widget
	textWidth int // of its longest line, before any is wrapped
}

func (m *menu) openDialog(title, text string, buttons []string, answered func(button int)) {
	d, lines := dialog{menu: m}, strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = grid.Clip(line, maxParagraphWidth)
		d.textWidth = max(d.textWidth, grid.Width(lines[i]))
	}
	modal := tview.NewModal().SetText(widget.Text(strings.Join(lines, "\n"))).AddButtons(buttons)
	modal.SetTitle(widget.Text(" " + title + " ")).SetTitleColor(widget.Color(m.theme.Gold.Fg))
	modal.SetDoneFunc(func(button int, _ string) {
		m.loop.Pop()
		answered(button)
	})
	d.widget = widget.New(modal)
	m.open(d)
}

// tell opens a notice of some paragraphs.
func (m *menu) tell(title string, paragraphs ...string) {
	m.openDialog(title, strings.Join(paragraphs, "\n\n"), []string{"OK"}, func(int) {})
}

// ask opens a question, to which a hasty Enter says no.
func (m *menu) ask(title, question string, yes func()) {
	m.openDialog(title, question, []string{m.words.Phrase("No"), m.words.Phrase("Yes")}, func(button int) {
		if button == 1 {
			yes()
		}
	})
}

// tellUnloaded tells of a file that did not load, and what will become of it.
func (m *menu) tellUnloaded(title string, err error) {
	fate := m.words.Phrase("You can play, and the file is left as it is.")
	if errors.Is(err, files.ErrDamaged) {
		fate = m.words.Phrase("The next round starts a new file, and keeps a copy of this one.")
	}
	m.tell(title, fate, err.Error())
}

func (d dialog) handle(event terminal.Event) {
	switch {
	case ui.Leaves(event):
		d.loop.Pop()
	case ui.Confirms(event):
		d.widget.Press(terminal.Enter)
	case sideways(event) != 0, event.Typed() == terminal.Tab:
		d.widget.Press(terminal.Tab)
	}
}

func (d dialog) draw(g *grid.Grid) {
	const narrowest, widest, border = 40, 68, 4
	width, height := g.Size()
	// A modal gives its text a third of its area, so the area is wider than the window.
	areaWidth := 3 * min(max(d.textWidth, narrowest), widest, width-border)
	left := (width - areaWidth) / 2
	d.widget.Draw(g, image.Rect(left, 0, left+areaWidth, height), d.theme.Widgets())
}
