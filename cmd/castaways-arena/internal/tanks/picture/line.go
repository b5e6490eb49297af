package picture

import (
	"slices"

	"github.com/castaways/castaways/render/grid"
)

// span is a run of text in one style.
type span struct {
	text  string
	style grid.Style
}

func plain(text string) span  { return span{text: text} }
func faint(text string) span  { return span{text, grid.Style{Fg: muted}} }
func strong(text string) span { return span{text, grid.Style{Bold: true}} }

// need is how soon a line gives way in a low window.
type need int

const (
	essential need = iota
	useful
	optional
)

// line is one row of the panel.
type line struct {
	need  need
	spans []span
}

func row(n need, spans ...span) line { return line{n, spans} }

func (l line) draw(g *grid.Grid, x, y, width int) {
	end := x + width
	for _, s := range l.spans {
		x = g.Print(x, y, grid.Truncate(s.text, end-x), s.style)
	}
}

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
