// Package table lines up text in columns. Unlike text/tabwriter it aligns each
// column in its own way, measures wide characters, and is safe for users' text.
package table

import (
	"fmt"
	"strings"

	"github.com/castaways/castaways/render/grid"
)

// Table is some rows, of which the first may be the headings.
type Table struct {
	rows   [][]string
	widths []int
	right  []bool
}

// New starts a table. A heading that begins with ">" aligns its column to the
// right. If no heading has any other text, as in New("", ">"), their row is left out.
func New(headings ...string) *Table {
	t := &Table{widths: make([]int, len(headings)), right: make([]bool, len(headings))}
	texts := make([]string, len(headings))
	for i, heading := range headings {
		texts[i], t.right[i] = strings.CutPrefix(heading, ">")
	}
	if strings.Join(texts, "") != "" {
		t.AddTexts(texts)
	}
	return t
}

// Add appends a row, with at most one value for each column, written as by fmt.Sprint.
func (t *Table) Add(cells ...any) {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = fmt.Sprint(cell)
	}
	t.AddTexts(texts)
}

// AddTexts is Add for a row that is text already.
func (t *Table) AddTexts(texts []string) {
	row := make([]string, len(texts))
	for i, text := range texts {
		row[i] = grid.Printable(text)
		t.widths[i] = max(t.widths[i], grid.Width(row[i]))
	}
	t.rows = append(t.rows, row)
}

// Lines returns the rows, with two spaces between columns and none at the end.
func (t *Table) Lines() []string {
	lines := make([]string, len(t.rows))
	for y, row := range t.rows {
		padded := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", t.widths[i]-grid.Width(cell))
			padded[i] = cell + padding
			if t.right[i] {
				padded[i] = padding + cell
			}
		}
		lines[y] = strings.TrimRight(strings.Join(padded, "  "), " ")
	}
	return lines
}

// String returns the Lines, each with its line end.
func (t *Table) String() string {
	return strings.Join(append(t.Lines(), ""), "\n")
}
