// Package table lines up text in columns. Unlike text/tabwriter it aligns each
// column in its own way, measures wide characters, and is safe for users' text.
package table

import (
	"fmt"
	"strings"

	"github.com/castaways/castaways/render/grid"
)

// Table is a heading and some rows.
type Table struct {
	rows   [][]string
	widths []int
	right  []bool
}

// New starts a table. A heading that begins with ">" aligns its column to the right.
func New(headings ...string) *Table {
	t := &Table{widths: make([]int, len(headings)), right: make([]bool, len(headings))}
	cells := make([]any, len(headings))
	for i, heading := range headings {
		cells[i], t.right[i] = strings.CutPrefix(heading, ">")
	}
	t.Add(cells...)
	return t
}

// Add appends a row, with a value for each column.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = grid.Printable(fmt.Sprint(cell))
		t.widths[i] = max(t.widths[i], grid.Width(row[i]))
	}
	t.rows = append(t.rows, row)
}

func (t *Table) String() string {
	var text strings.Builder
	for _, row := range t.rows {
		padded := make([]string, len(row))
		for i, cell := range row {
			padding := strings.Repeat(" ", t.widths[i]-grid.Width(cell))
			padded[i] = cell + padding
			if t.right[i] {
				padded[i] = padding + cell
			}
		}
		text.WriteString(strings.TrimRight(strings.Join(padded, "  "), " "))
		text.WriteByte('\n')
	}
	return text.String()
}
