package ui

import (
	"sort"
	"strings"

	"github.com/castaways/castaways/render/grid"
)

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

// PadLeft returns a text with spaces before it, up to a width.
func PadLeft(text string, width int) string { return Pad("", width-grid.Width(text)) + text }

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
