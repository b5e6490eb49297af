package ui

import (
	"cmp"
	"image"
	"slices"
	"sort"
	"strings"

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

// Flow puts parts side by side with a gap between them, in as few lines as fit, and those about equally long.
func Flow(parts []grid.Line, gap grid.Span, width int) (lines []grid.Line) {
	for _, row := range flow(parts, grid.Width(gap.Text), width) {
		lines = append(lines, join(row, gap))
	}
	return lines
}

// flow returns the parts of each of Flow's lines.
func flow(parts []grid.Line, gap, width int) [][]grid.Line {
	rows := pack(parts, gap, width)
	if len(rows) < 2 {
		return rows
	}
	narrowest := sort.Search(width, func(narrower int) bool { return len(pack(parts, gap, narrower)) == len(rows) })
	return pack(parts, gap, narrowest)
}

// pack starts a new row for each part that does not fit.
func pack(parts []grid.Line, gap, width int) (rows [][]grid.Line) {
	used := 0
	for _, part := range parts {
		used += gap + part.Width()
		if len(rows) == 0 || used > width {
			rows, used = append(rows, nil), part.Width()
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], part)
	}
	return rows
}

func join(parts []grid.Line, gap grid.Span) (line grid.Line) {
	for i, part := range parts {
		if i > 0 {
			line = append(line, gap)
		}
		line = append(line, part...)
	}
	return line
}

// Pad returns a text with spaces after it, up to a width.
func Pad(text string, width int) string {
	return text + strings.Repeat(" ", max(width-grid.Width(text), 0))
}

// Widest returns the width of the longest line.
func Widest(lines []grid.Line) (width int) {
	for _, line := range lines {
		width = max(width, line.Width())
	}
	return width
}
