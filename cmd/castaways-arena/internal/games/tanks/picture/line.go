package picture

import (
	"slices"

	"github.com/castaways/castaways/render/grid"
)

func plain(text string) grid.Span  { return grid.Style{}.Say(text) }
func faint(text string) grid.Span  { return grid.Style{Fg: muted}.Say(text) }
func strong(text string) grid.Span { return grid.Style{Bold: true}.Say(text) }

// need is how soon a line gives way in a low window.
type need int

const (
	essential need = iota
	useful
	optional
)

// line is one row of the panel.
type line struct {
	grid.Line
	need need
}

func row(n need, spans ...grid.Span) line { return line{spans, n} }

// fit drops the least needed lines, from the bottom up, until the rest fit.
func fit(lines []line, height int) []line {
	for _, n := range []need{optional, useful} {
		for i := len(lines) - 1; i >= 0 && len(lines) > height; i-- {
			if lines[i].need == n {
				lines = slices.Delete(lines, i, i+1)
			}
		}
	}
	return lines
}
