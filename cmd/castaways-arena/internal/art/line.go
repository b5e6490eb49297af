package art

import "github.com/castaways/castaways/render/grid"

// Span is a run of text in one style.
type Span struct {
	Text  string
	Style grid.Style
}

// Text returns a span.
func Text(text string, style grid.Style) Span { return Span{text, style} }

// Line is spans side by side.
type Line []Span

// Width returns the number of columns that the line needs.
func (l Line) Width() int {
	width := 0
	for _, span := range l {
		width += grid.Width(span.Text)
	}
	return width
}

// Print writes as much of the line as fits in width columns, and returns the column after it.
func (l Line) Print(g *grid.Grid, x, y, width int) int {
	end := x + width
	for _, span := range l {
		x = g.Print(x, y, grid.Truncate(span.Text, end-x), span.Style)
	}
	return x
}
