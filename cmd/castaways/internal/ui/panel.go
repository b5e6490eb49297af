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

// Box is a rectangle of cells.
type Box struct{ X, Y, Width, Height int }

// Whole returns the box of all the grid.
func Whole(g *grid.Grid) Box {
	width, height := g.Size()
	return Box{Width: width, Height: height}
}

// Centred returns a box in the middle of the grid, no larger than the grid.
func Centred(g *grid.Grid, width, height int) Box { return Whole(g).Centred(width, height) }

// Centred returns a box in the middle of this one, and no larger.
func (b Box) Centred(width, height int) Box {
	width, height = min(width, b.Width), min(height, b.Height)
	return Box{b.X + (b.Width-width)/2, b.Y + (b.Height-height)/2, width, height}
}

// Overlaps reports whether two boxes share a cell.
func (b Box) Overlaps(other Box) bool {
	return b.X < other.X+other.Width && other.X < b.X+b.Width && b.Y < other.Y+other.Height && other.Y < b.Y+b.Height
}

// Panel is the inside of an outlined box. Its rows and columns count from 0.
type Panel struct {
	Box
	Theme
	Grid *grid.Grid
}

// Panel draws an empty box with a title, outlined in the title's ink.
func (t Theme) Panel(g *grid.Grid, box Box, title grid.Span) Panel {
	outline := title.Style
	outline.Bold = false
	if title.Style == t.Strong {
		outline = t.Faint
	}
	row := func(y int, glyphs string) {
		parts := strings.Split(glyphs, "")
		g.Write(box.X, y, outline.Say(parts[0]+strings.Repeat(parts[1], box.Width-2)+parts[2]))
	}
	row(box.Y, t.Either("╭─╮", "+-+"))
	for y := 1; y < box.Height-1; y++ {
		row(box.Y+y, t.Either("│ │", "| |"))
	}
	row(box.Y+box.Height-1, t.Either("╰─╯", "+-+"))
	if title.Text != "" {
		g.Write(box.X+margin, box.Y, title.Style.Say(" "+grid.Clip(title.Text, box.Width-2*margin-2)+" "))
	}
	return Panel{Box{box.X + margin, box.Y + 1, box.Width - 2*margin, box.Height - 2}, t, g}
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
