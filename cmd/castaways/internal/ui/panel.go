package ui

import (
	"strings"

	"github.com/castaways/castaways/render/grid"
)

// margin is the columns between a panel's outline and its text, with the outline.
const margin = 2

// Box is a rectangle of cells.
type Box struct{ X, Y, Width, Height int }

// Centred returns a box in the middle of the grid, no larger than the grid.
func Centred(g *grid.Grid, width, height int) Box {
	gridWidth, gridHeight := g.Size()
	width, height = min(width, gridWidth), min(height, gridHeight)
	return Box{(gridWidth - width) / 2, (gridHeight - height) / 2, width, height}
}

// Panel is the inside of an outlined box. Its rows and columns count from 0.
type Panel struct {
	Box
	Theme
	Grid *grid.Grid
}

// Panel draws an empty box with a title, outlined in the title's ink.
func (t Theme) Panel(g *grid.Grid, box Box, title Span) Panel {
	outline := title.Ink
	outline.Bold = false
	if title.Ink == t.Strong {
		outline = t.Faint
	}
	row := func(y int, glyphs string) {
		parts := strings.Split(glyphs, "")
		Write(g, box.X, y, outline.Say(parts[0]+strings.Repeat(parts[1], box.Width-2)+parts[2]))
	}
	row(box.Y, t.Either("╭─╮", "+-+"))
	for y := 1; y < box.Height-1; y++ {
		row(box.Y+y, t.Either("│ │", "| |"))
	}
	row(box.Y+box.Height-1, t.Either("╰─╯", "+-+"))
	if title.Text != "" {
		Write(g, box.X+margin, box.Y, title.Ink.Say(" "+grid.Truncate(title.Text, box.Width-2*margin-2)+" "))
	}
	return Panel{Box{box.X + margin, box.Y + 1, box.Width - 2*margin, box.Height - 2}, t, g}
}

// Line writes spans from a column, as far as the panel goes.
func (p Panel) Line(column, row int, spans ...Span) {
	for _, span := range spans {
		span.Text = grid.Truncate(span.Text, p.Width-column)
		column = Write(p.Grid, p.X+column, p.Y+row, span) - p.X
	}
}

// Centre writes spans in the middle of a row.
func (p Panel) Centre(row int, spans ...Span) { WriteCentred(p.Grid, p.X+p.Width/2, p.Y+row, spans...) }

// Hint says what a key does.
type Hint struct{ Key, Action string }

// Hints writes keys into the bottom of the outline.
func (p Panel) Hints(hints ...Hint) {
	var spans []Span
	for _, hint := range hints {
		spans = append(spans, p.Strong.Say(" "+hint.Key), p.Faint.Say(" "+hint.Action+" "))
	}
	p.Centre(p.Height, spans...)
}
