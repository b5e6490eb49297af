package report

import (
	"bytes"
	_ "embed"
	"html/template"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/figure"
	"github.com/castaways/castaways/cmd/internal/files"
)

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
		"svg": func(f figure.Figure) (template.HTML, error) {
			element, err := f.SVG()
			return template.HTML(element), err
		},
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
