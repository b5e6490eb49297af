package ui

import (
	"slices"
	"sort"
	"strings"

	"github.com/castaways/castaways/render/grid"
)

// Flow puts parts side by side with a gap between them, in as few lines as fit, and those about equally long.
func Flow(parts []grid.Line, gap grid.Span, width int) []grid.Line {
	lines := pack(parts, gap, width)
	if len(lines) < 2 {
		return lines
	}
	narrowest := sort.Search(width, func(narrower int) bool { return len(pack(parts, gap, narrower)) == len(lines) })
	return pack(parts, gap, narrowest)
}

// pack starts a new line for each part that does not fit.
func pack(parts []grid.Line, gap grid.Span, width int) (lines []grid.Line) {
	for _, part := range parts {
		if last := len(lines) - 1; last >= 0 && lines[last].Width()+grid.Width(gap.Text)+part.Width() <= width {
			lines[last] = slices.Concat(lines[last], grid.Line{gap}, part)
		} else {
			lines = append(lines, part)
		}
	}
	return lines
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
