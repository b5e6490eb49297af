// Package render draws the rescue game.
//
// A picture depends on nothing but one [sim.View] and the [Options]: even the
// waves, wakes and splashes are worked out from the view. So a replay can jump
// to any moment, and a paused game stands still.
//
// [Draw] fills a grid of any size, in any [Style], and a [Renderer] does
// the same faster for a run of frames. [WriteASCII] prints the plain picture
// that scripts read, one character to a cell of the sea.
//
// Inside, a scene decides once what there is to show and where, and each style only draws it.
package render

import (
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// statusRows is how much of the top of the grid Draw keeps from the sea.
const statusRows = 1

// Draw fills the grid with a status row and, below it, the whole sea.
// In pixels and in text it allocates nothing.
func Draw(g *grid.Grid, view *sim.View, options Options) {
	c := newCanvas(g, view, options, statusRows)
	if c.graphics {
		c.drawGraphics()
		return
	}
	c.drawStill()
	c.drawRound()
}

// A Renderer draws the same pictures as [Draw], but keeps what
// lies still from one frame to the next. The zero Renderer is ready for use, by
// one goroutine at a time.
type Renderer struct {
	still  grid.Grid
	reefs  []sim.Circle
	layout layout
}

// layout is all that the still picture depends on, but for the reefs. A Renderer compares it with ==.
type layout struct {
	projection
	theme
	columns, rows         int
	look                  sim.Look
	pixels, ascii, framed bool
	ship, zone            sim.Circle // while she lies still
	onDeck                int        // likewise
}

// Draw is the package's [Draw].
func (r *Renderer) Draw(g *grid.Grid, view *sim.View, options Options) {
	c := newCanvas(g, view, options, statusRows)
	if !r.drewGraphics(&c) {
		r.pasteStill(&c)
		c.drawRound()
	}
}

// DrawSea fills the grid with the sea alone, without captions, as a backdrop.
func (r *Renderer) DrawSea(g *grid.Grid, view *sim.View, options Options) {
	c := newCanvas(g, view, options, 0)
	if !r.drewGraphics(&c) {
		r.pasteStill(&c)
		c.drawSea()
	}
}

// drewGraphics draws in that style if the options ask for it. It has no still picture to keep.
func (r *Renderer) drewGraphics(c *canvas) bool {
	if !c.graphics {
		return false
	}
	r.layout = layout{projection: c.projection}
	c.drawGraphics()
	return true
}

// Locate returns the cell in which a place fell in the last picture.
// A place off the sea gives a cell off the sea.
func (r *Renderer) Locate(place physics.Vec) (column, row int) {
	return cellOf(r.layout.project(place))
}

func (r *Renderer) pasteStill(c *canvas) {
	now := layout{
		projection: c.projection, theme: c.theme, look: c.lookName, columns: c.columns, rows: c.rows,
		pixels: c.pixels, ascii: c.options.ASCII, framed: c.framed,
	}
	if !c.isUnderWay() {
		now.ship, now.zone, now.onDeck = c.view.Ship, c.zone, c.onDeck()
	}
	if now == r.layout && slices.Equal(c.view.Reefs, r.reefs) {
		c.grid.Paste(0, 0, &r.still)
		return
	}
	c.drawStill()
	r.layout, r.reefs = now, append(r.reefs[:0], c.view.Reefs...)
	r.still.Reset(c.columns, c.rows)
	r.still.Paste(0, 0, c.grid)
}
