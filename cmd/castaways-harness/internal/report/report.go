// Package report lays out what the harness found, once, and writes it both as
// text for a terminal and as a web page to hand in.
package report

import (
	"bytes"
	_ "embed"
	"html/template"
	"strings"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/render/grid"
)

// LineWidth is where the text's sentences wrap.
const LineWidth = 80

// Report is everything that one command found.
type Report struct {
	Command    string // that makes it again
	Conclusion *Conclusion
	Sections   []Section
}

// Conclusion sums up all checks. A report that only measures has none.
type Conclusion struct {
	Word   string // "PASS"
	Reason string
}

// Section is one suite of checks, or one measurement.
type Section struct {
	Title string
	Parts []Part
}

// Part is a paragraph and what it speaks of. Any field may be empty.
type Part struct {
	Text    string
	Table   Table
	Plot    string   // drawn in characters, for the text only
	Figures []Figure // for the page only
}

// Table is rows under headings. A heading that starts with ">" aligns its column right.
type Table struct {
	Headings []string
	Rows     [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Text returns the report for a terminal. It ends with the verdict.
func (r Report) Text() string {
	var blocks []string
	for _, section := range r.Sections {
		blocks = append(blocks, section.Title+"\n"+strings.Repeat("=", grid.Width(section.Title)))
		for _, part := range section.Parts {
			for _, block := range []string{wrap(part.Text), part.Table.Text(), part.Plot} {
				if block != "" {
					blocks = append(blocks, block)
				}
			}
		}
	}
	if r.Conclusion != nil {
		blocks = append(blocks, "Verdict: "+r.Conclusion.Word+". "+r.Conclusion.Reason)
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

// Text returns the table for a terminal, without a last line end.
func (t Table) Text() string {
	if len(t.Rows) == 0 {
		return ""
	}
	printed := grid.NewTable(t.Headings...)
	for _, row := range t.Rows {
		printed.AddTexts(row)
	}
	return strings.Join(printed.Lines(), "\n")
}

// wrap ignores the line ends that a paragraph has in the source.
func wrap(paragraph string) string {
	paragraph = strings.Join(strings.Fields(paragraph), " ")
	var lines []string
	for _, line := range (grid.Line{{Text: paragraph}}).Wrap(LineWidth) {
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

//go:embed page.html
var pageTemplate string

// pageStart tells a report from any other web page, which must not be overwritten.
const pageStart = "<!DOCTYPE html>\n<html lang=\"en\" data-made-by=\"castaways-harness\">"

// PageKind describes the file of a report.
func PageKind() files.Kind {
	return files.Kind{Name: "a report of the harness", Is: files.StartsWith(pageStart)}
}

// Page returns the report as one web page that needs no other file.
func (r Report) Page() ([]byte, error) {
	layout, err := template.New("page").Funcs(template.FuncMap{
		"draw":        Figure.draw,
		"words":       wordsOf,
		"heading":     func(heading string) string { return strings.TrimPrefix(heading, ">") },
		"alignsRight": func(heading string) bool { return strings.HasPrefix(heading, ">") },
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	page := bytes.NewBufferString(pageStart + "\n")
	err = layout.Execute(page, r)
	return page.Bytes(), err
}

// wordsOf cuts a key such as sea.max_reefs where a narrow column may break it.
func wordsOf(key string) []string {
	return strings.Split(strings.NewReplacer(".", ".\n", "_", "_\n").Replace(key), "\n")
}
