package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Column describes one column of a [Table].
type Column struct {
	Heading  string
	Right    bool // aligned to the right
	MinWidth int
	Gap      int  // spaces between it and the column before; 0 stands for the usual two
	Grow     bool // it takes room that is left over
	Shrink   bool // it is clipped when room is short
}

// Table lines up text in columns. Unlike text/tabwriter it aligns each column
// in its own way, measures wide characters, keeps styles, and is safe for users' text.
type Table struct {
	Columns      []Column
	HeadingStyle Style
	Rows         [][]Span // each with at most one span for each column
}

// NewTable starts a table. A heading that begins with ">" aligns its column to the right.
func NewTable(headings ...string) *Table {
	t := &Table{Columns: make([]Column, len(headings))}
	for i, heading := range headings {
		t.Columns[i].Heading, t.Columns[i].Right = strings.CutPrefix(heading, ">")
	}
	return t
}

// Add appends a row of values, written as by [fmt.Sprint].
func (t *Table) Add(values ...any) {
	row := make([]Span, len(values))
	for i, value := range values {
		row[i].Text = fmt.Sprint(value)
	}
	t.AddSpans(row...)
}

// AddTexts appends a row of plain text.
func (t *Table) AddTexts(texts []string) {
	row := make([]Span, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	t.AddSpans(row...)
}

// AddSpans appends a row of styled text.
func (t *Table) AddSpans(row ...Span) { t.Rows = append(t.Rows, row) }

// HasHeadings reports whether the first line is the headings, as it is unless all are empty.
func (t *Table) HasHeadings() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Heading != "" })
}

// Width returns the width at which no column grows or shrinks.
func (t *Table) Width() int { return t.total(t.widths()) }

// Layout returns the headings and the rows as lines of equal width, which is
// as near to the given one as the columns that grow and shrink can make it.
// The padding has no style.
func (t *Table) Layout(width int) []Line {
	widths := t.widths()
	t.fit(widths, width)
	var lines []Line
	if t.HasHeadings() {
		headings := make([]Span, len(t.Columns))
		for i, column := range t.Columns {
			headings[i] = t.HeadingStyle.Say(column.Heading)
		}
		lines = append(lines, t.line(headings, widths))
	}
	for _, row := range t.Rows {
		lines = append(lines, t.line(row, widths))
	}
	return lines
}

// Lines returns the table as plain text, with no spaces at the ends of its lines.
func (t *Table) Lines() (lines []string) {
	for _, line := range t.Layout(t.Width()) {
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}

// String returns the Lines, each with its line end.
func (t *Table) String() string { return strings.Join(append(t.Lines(), ""), "\n") }

// widths returns what each column needs.
func (t *Table) widths() []int {
	widths := make([]int, len(t.Columns))
	for i, column := range t.Columns {
		widths[i] = max(column.MinWidth, Width(column.Heading))
	}
	for _, row := range t.Rows {
		for i, span := range row {
			widths[i] = max(widths[i], Width(span.Text))
		}
	}
	return widths
}

func (t *Table) gap(column int) int {
	if column == 0 {
		return 0
	}
	return cmp.Or(t.Columns[column].Gap, 2)
}

func (t *Table) total(widths []int) (total int) {
	for i, width := range widths {
		total += t.gap(i) + width
	}
	return total
}

// fit widens the narrowest column that grows, or narrows the widest that
// shrinks, until the table has a width.
func (t *Table) fit(widths []int, width int) {
	var growing, shrinking []int
	for i, column := range t.Columns {
		if column.Grow {
			growing = append(growing, i)
		}
		if column.Shrink {
			shrinking = append(shrinking, i)
		}
	}
	byWidth := func(a, b int) int { return widths[a] - widths[b] }
	spare := width - t.total(widths)
	for ; spare > 0 && len(growing) > 0; spare-- {
		widths[slices.MinFunc(growing, byWidth)]++
	}
	for ; spare < 0 && len(shrinking) > 0; spare++ {
		widest := slices.MaxFunc(shrinking, byWidth)
		widths[widest] = max(widths[widest]-1, 0)
	}
}

// line clips and pads the spans of a row to their columns.
func (t *Table) line(row []Span, widths []int) (line Line) {
	spaces := func(count int) Span { return Span{Text: strings.Repeat(" ", count)} }
	for i, width := range widths {
		var text Line
		if i < len(row) {
			text = Line{row[i]}.Clip(width)
		}
		before, after := 0, width-text.Width()
		if t.Columns[i].Right {
			before, after = after, before
		}
		line = append(line, spaces(t.gap(i)+before))
		line = append(line, text...)
		line = append(line, spaces(after))
	}
	return line
}
