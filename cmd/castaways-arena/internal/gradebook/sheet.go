package gradebook

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// row is a record of a sheet. It keeps each cell as it was written too, so that all
// but the filled ones go back byte for byte.
type row struct {
	line    int
	cells   []string
	written []string // with their quotes
	end     string   // of its line
}

// sheet is a CSV file from its header down.
type sheet struct {
	separator string
	rows      []row // the header first
}

// readSheet finds the first row that isHeader accepts, under any separator. It returns nil if there is none.
func readSheet(text string, isHeader func(row) bool) (*sheet, error) {
	for _, separator := range ",;\t" {
		rows, err := readRows(text, separator)
		if at := slices.IndexFunc(rows, isHeader); at >= 0 {
			return &sheet{string(separator), rows[at:]}, err
		}
	}
	return nil, nil
}

// readRows returns the rows as far as any error.
func readRows(text string, separator rune) (rows []row, _ error) {
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		r := row{cells: cells, written: make([]string, len(cells))}
		end := int(reader.InputOffset())
		for i := range slices.Backward(cells) {
			line, column := reader.FieldPos(i)
			start := lineStarts[line-1] + column - 1
			r.line, r.written[i], end = line, text[start:end], start-1
		}
		last := &r.written[len(cells)-1]
		cell := strings.TrimRight(*last, "\r\n")
		*last, r.end = cell, (*last)[len(cell):]
		rows = append(rows, r)
	}
}

// cell returns "" for a column that the row or the sheet lacks.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// column returns where a header has one of some titles, or -1.
func (r row) column(titles ...string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool {
		return slices.ContainsFunc(titles, func(title string) bool { return sameText(cell, title) })
	})
}

func (s *sheet) set(r *row, column int, text string) {
	for len(r.written) <= column {
		r.written = append(r.written, "")
	}
	if strings.ContainsAny(text, s.separator+"\"\r\n") {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	r.written[column] = text
}

func (s *sheet) String() string {
	var text strings.Builder
	for _, r := range s.rows {
		text.WriteString(strings.Join(r.written, s.separator) + r.end)
	}
	return text.String()
}
