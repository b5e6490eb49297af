package ui

import (
	"image"

	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// Table shows rows of which one is selected, and scrolls if they do not fit.
// It holds only its place: the rows, at least one, are given to each call.
type Table struct {
	Selected int

	top, visible int             // the first row that was drawn, and how many there was room for
	area         image.Rectangle // of those rows
	more         screen.Buttons
}

// Move selects the row some way down, going round at the ends.
func (t *Table) Move(by, rows int) { t.Selected = (t.Selected + by + rows) % rows }

// Click says what a click has done to a table.
type Click int

// The outcomes of an event.
const (
	NoClick      Click = iota
	ClickedNew         // a row, which is now selected
	ClickedAgain       // the row that was selected already
)

// Handle moves the selection among so many rows. The first player need not reach for the arrows.
func (t *Table) Handle(event terminal.Event, rows int) Click {
	if event.Kind == terminal.Clicked && event.At.In(t.area) {
		before := t.Selected
		t.Selected = min(t.top+event.At.Y-t.area.Min.Y, rows-1)
		if t.Selected == before {
			return ClickedAgain
		}
		return ClickedNew
	}
	event = t.more.Press(event)
	switch event.Typed() {
	case terminal.Up, "w":
		t.Move(-1, rows)
	case terminal.Down, terminal.Tab, "s":
		t.Move(+1, rows)
	case terminal.Home:
		t.Selected = 0
	case terminal.End:
		t.Selected = rows - 1
	case terminal.PageUp:
		t.Selected = max(t.Selected-t.visible, 0)
	case terminal.PageDown:
		t.Selected = min(t.Selected+t.visible, rows-1)
	}
	return NoClick
}

// Draw shows the content in the first rows of a panel, with marks in the outline if there is more.
func (t *Table) Draw(panel Panel, height int, content grid.Table) {
	content.HeadingStyle = panel.Faint
	lines, first := content.Layout(panel.Width), 0
	if content.HasHeadings() {
		panel.Line(0, 0, lines[0]...)
		lines, first = lines[1:], 1
	}
	t.visible = min(height-first, len(lines))
	t.top = min(t.top, t.Selected, len(lines)-t.visible)
	t.top = max(t.top, t.Selected-t.visible+1)
	panel.Lines(first, lines[t.top:t.top+t.visible])

	bar := panel.Players[0].Reversed().Say(" " + lines[t.Selected].Clip(panel.Width).String() + " ")
	panel.Grid.Write(panel.X-1, panel.Y+first+t.Selected-t.top, bar)
	t.area = grid.Rect(panel.X-1, panel.Y+first, panel.Width+2, t.visible)
	t.more.Clear()
	edge := panel.X + panel.Width + 1
	if t.top > 0 {
		panel.Grid.Write(edge, panel.Y+first, panel.Strong.Say(panel.Either("▲", "^")))
		t.more.Add(edge, panel.Y+first, 2, terminal.PageUp)
	}
	if t.top+t.visible < len(lines) {
		panel.Grid.Write(edge, panel.Y+height-1, panel.Strong.Say(panel.Either("▼", "v")))
		t.more.Add(edge, panel.Y+height-1, 2, terminal.PageDown)
	}
}
