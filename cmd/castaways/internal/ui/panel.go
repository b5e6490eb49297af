package ui

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/render/grid"
)

// margin is the columns between a panel's outline and its text, with the outline.
const margin = 2

// Panel is the inside of an outlined box. Its rows and columns count from 0.
type Panel struct {
	Theme
	Grid                *grid.Grid
	X, Y, Width, Height int
}

// Part returns an area of the panel, given in its own rows and columns, as a panel.
func (p Panel) Part(area image.Rectangle) Panel {
	return Panel{p.Theme, p.Grid, p.X + area.Min.X, p.Y + area.Min.Y, area.Dx(), area.Dy()}
}

// Panel draws an empty box with a title, outlined in the title's ink.
func (t Theme) Panel(g *grid.Grid, box image.Rectangle, title grid.Span) Panel {
	outline := title.Style
	outline.Bold = false
	if title.Style == t.Strong {
		outline = t.Faint
	}
	row := func(y int, glyphs string) {
		parts := strings.Split(glyphs, "")
		g.Write(box.Min.X, y, outline.Say(parts[0]+strings.Repeat(parts[1], box.Dx()-2)+parts[2]))
	}
	row(box.Min.Y, t.Either("╭─╮", "+-+"))
	for y := 1; y < box.Dy()-1; y++ {
		row(box.Min.Y+y, t.Either("│ │", "| |"))
	}
	row(box.Min.Y+box.Dy()-1, t.Either("╰─╯", "+-+"))
	if title.Text != "" {
		g.Write(box.Min.X+margin, box.Min.Y, title.Style.Say(" "+grid.Clip(title.Text, box.Dx()-2*margin-2)+" "))
	}
	return Panel{t, g, box.Min.X + margin, box.Min.Y + 1, box.Dx() - 2*margin, box.Dy() - 2}
}

// Line writes spans from a column, as far as the panel goes. A span without a style is plain.
func (p Panel) Line(column, row int, spans ...grid.Span) {
	line := slices.Clone(grid.Line(spans))
	for i := range line {
		line[i].Style = cmp.Or(line[i].Style, p.Plain)
	}
	p.Grid.Write(p.X+column, p.Y+row, line.Clip(p.Width-column)...)
}

// Centre writes spans in the middle of a row.
func (p Panel) Centre(row int, spans ...grid.Span) {
	p.Line(max(p.Width-grid.Line(spans).Width(), 0)/2, row, spans...)
}

// Lines writes lines from a row down, as far as the panel goes.
func (p Panel) Lines(top int, lines []grid.Line) {
	for i, line := range lines {
		if top+i < p.Height {
			p.Line(0, top+i, line...)
		}
	}
}

// CentreLines writes lines from a row down, each in the middle.
func (p Panel) CentreLines(top int, lines []grid.Line) {
	for i, line := range lines {
		p.Centre(top+i, line...)
	}
}

// Paragraph wraps spans into the rows from one down.
func (p Panel) Paragraph(top int, spans ...grid.Span) { p.Lines(top, grid.Line(spans).Wrap(p.Width)) }

// Widget draws a tview widget in some rows of the panel.
func (p Panel) Widget(row, height int, w *widget.Widget) {
	w.Draw(p.Grid, image.Rect(p.X-1, p.Y+row, p.X+p.Width+1, p.Y+row+height), p.Widgets())
}

// Hint says what a key does.
type Hint struct{ Key, Action string }

// Hints writes keys into the bottom of the outline.
func (p Panel) Hints(hints ...Hint) {
	p.Grid.WriteCentred(p.X+p.Width/2, p.Y+p.Height, p.HintLine(hints...).Clip(p.Width+2)...)
}

// HintLine returns hints side by side.
func (t Theme) HintLine(hints ...Hint) (line grid.Line) {
	for _, hint := range hints {
		line = append(line, t.Strong.Say(" "+hint.Key), t.Faint.Say(" "+hint.Action+" "))
	}
	return line
}

// HintLines returns hints in as many lines as they need.
func (t Theme) HintLines(width int, hints ...Hint) []grid.Line {
	var parts []grid.Line
	for _, hint := range hints {
		parts = append(parts, grid.Line{t.Strong.Say(hint.Key), t.Faint.Say(" " + hint.Action)})
	}
	return Flow(parts, t.Plain.Say("  "), width)
}
