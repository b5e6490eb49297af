// Package art is what the arena's pictures share: the choices that depend on the terminal.
package art

import (
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// Pen draws with what one terminal can show.
type Pen tui.Abilities

// Shaded reports whether there are colours enough for backgrounds and faint
// text. With 8 or 16, a colour can come out the same as its background.
func (p Pen) Shaded() bool { return p.Colors >= 256 }

// Pixels reports whether a cell can show two pixels, as [grid.Halves] does.
func (p Pen) Pixels() bool { return p.Unicode && p.Shaded() }

// Glyph returns the first of two texts that the terminal can show.
func (p Pen) Glyph(unicode, ascii string) string {
	if p.Unicode {
		return unicode
	}
	return ascii
}

// Arrow points in a direction.
func (p Pen) Arrow(d board.Direction) string {
	return string([]rune(p.Glyph("↑→↓←", "^>v<"))[d])
}

// Gauge is a bar that shows a value out of full. It rounds up, so that only
// nothing looks like nothing.
func (p Pen) Gauge(value, full, width int, filled, empty grid.Style) grid.Line {
	columns := (min(max(value, 0), full)*width + full - 1) / full
	return grid.Line{
		filled.Say(strings.Repeat(p.Glyph("━", "="), columns)),
		empty.Say(strings.Repeat(p.Glyph("·", "."), width-columns)),
	}
}
