package render

import (
	"slices"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// still remembers what [canvas.drawStill] last drew. A server keeps one for each guest, so
// it holds each different cell only once, which takes a tenth of the memory of a grid.
type still struct {
	layout layout
	reefs  []sim.Circle
	kinds  []grid.Cell // few, as a theme has few colours
	cells  []uint16    // row after row, each an index among the kinds
}

// layout is all that the still picture depends on, but for the reefs. It is compared with ==.
type layout struct {
	projection
	theme
	columns, rows         int
	look                  sim.Look
	pixels, ascii, framed bool
	ship, zone            sim.Circle // while she lies still
	onDeck                int        // likewise
}

// drawOn is [canvas.drawStill], from memory if nothing has changed.
func (s *still) drawOn(c *canvas) {
	now := layout{
		projection: c.projection, theme: c.theme, look: c.lookName, columns: c.columns, rows: c.rows,
		pixels: c.pixels, ascii: c.options.ASCII, framed: c.framed,
	}
	if !c.isUnderWay() {
		now.ship, now.zone, now.onDeck = c.view.Ship, c.zone, c.onDeck()
	}
	if now == s.layout && slices.Equal(c.view.Reefs, s.reefs) {
		s.unpack(c.grid)
		return
	}
	c.drawStill()
	s.layout, s.reefs = now, append(s.reefs[:0], c.view.Reefs...)
	s.pack(c.grid)
}

func (s *still) pack(g *grid.Grid) {
	s.kinds, s.cells = s.kinds[:0], slices.Grow(s.cells[:0], s.layout.columns*s.layout.rows)
	for y := range s.layout.rows {
		for _, cell := range g.Row(y) {
			kind := slices.Index(s.kinds, cell)
			if kind < 0 {
				kind, s.kinds = len(s.kinds), append(s.kinds, cell)
			}
			s.cells = append(s.cells, uint16(kind))
		}
	}
}

func (s *still) unpack(g *grid.Grid) {
	for y := range s.layout.rows {
		row := g.Row(y)
		for x, kind := range s.cells[y*len(row):][:len(row)] {
			row[x] = s.kinds[kind]
		}
	}
}
