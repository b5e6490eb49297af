package widget_test

import (
	"image"
	"strings"
	"testing"

	"github.com/rivo/tview"
	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/render/grid"
)

// draw shows a widget on a sea of dots, with a margin of one.
func draw(w *widget.Widget, width, height int) *grid.Grid {
	g := grid.New(width+2, height+2)
	g.Fill(0, 0, width+2, height+2, grid.Cell{Glyph: "."})
	w.Draw(g, image.Rect(1, 1, 1+width, 1+height), widget.Theme{})
	return g
}

func reversed(g *grid.Grid) string {
	var text strings.Builder
	width, height := g.Size()
	for i := range width * height {
		if cell := g.At(i%width, i/width); cell.Reverse {
			text.WriteString(cell.Glyph)
		}
	}
	return strings.TrimSpace(text.String())
}

func TestWithoutColoursTheSelectionIsInReverse(t *testing.T) {
	list := tview.NewList().SetHighlightFullLine(true).AddItem("one", "", 0, nil).AddItem("二two", "", 0, nil)
	table := tview.NewTable().SetSelectable(true, false).SetCellSimple(0, 0, "one")
	table.SetCell(1, 0, tview.NewTableCell("二two").SetTextColor(widget.Color(0xff8700)))
	modal := tview.NewModal().SetText("Which?").AddButtons([]string{"one", "二two"})
	for _, primitive := range []tview.Primitive{list, table, modal} {
		w := widget.New(primitive)
		assert.Equal(t, "one", reversed(draw(w, 40, 9)))
		w.Press(terminal.Down)
		g := draw(w, 40, 9)
		assert.Equal(t, "二two", reversed(g))
		assert.Regexp(t, "^[ -~\n二]*$", g.String(), "borders are ASCII")
	}
}

func TestAFormTakesTypingAndOneLineOfAPaste(t *testing.T) {
	var name string
	saved := 0
	form := tview.NewForm().
		AddInputField("Name", "", 12, tview.InputFieldMaxLength(9), func(text string) { name = text }).
		AddButton("Save", func() { saved++ })
	w := widget.New(form)
	draw(w, 30, 6)
	w.Handle(terminal.Event{Kind: terminal.KeyPressed, Text: 'Ã'})
	w.Handle(terminal.Event{Kind: terminal.Pasted, Paste: "\n[red]\tb\r\r\n\rmore"})
	assert.Equal(t, "Ã[red] b", name)
	w.Handle(terminal.Event{Kind: terminal.Pasted, Paste: "cdef"})
	assert.Contains(t, draw(w, 30, 6).String(), "Name Ã[red] bc ")

	w.Press(terminal.Tab)
	w.Handle(terminal.Event{Kind: terminal.Pasted, Paste: "\r \r"})
	w.Press(terminal.Enter)
	w.Handle(terminal.Event{Kind: terminal.KeyRepeated, Key: terminal.Enter})
	assert.Equal(t, 1, saved)
}

func TestTextIsShownAsItIsAndStaysInItsArea(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"[", "]", "[]", "red", ":", "-", "#ff0000", "\"", "b", "二", "é"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 1, 8).Draw(t, "pieces"), "")
		list := tview.NewList().ShowSecondaryText(false).AddItem(widget.Text(text), "", 0, nil)
		table := tview.NewTable().SetCellSimple(0, 0, widget.Text(text))
		for _, primitive := range []tview.Primitive{list, table} {
			assert.Contains(t, draw(widget.New(primitive), 60, 1).String(), "\n."+text+" ")
			assert.Regexp(t, `^\.{5}\n\..*\.\n\.{5}\n$`, draw(widget.New(primitive), 3, 1).String())
		}
	})
}
