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
	still still
	last  projection
}

// Draw is the package's [Draw].
func (r *Renderer) Draw(g *grid.Grid, view *sim.View, options Options) {
	r.draw(g, view, options, statusRows)
}

// DrawSea fills the grid with the sea alone, without captions, as a backdrop.
func (r *Renderer) DrawSea(g *grid.Grid, view *sim.View, options Options) {
	r.draw(g, view, options, 0)
}

func (r *Renderer) draw(g *grid.Grid, view *sim.View, options Options, topRow int) {
	c := newCanvas(g, view, options, topRow)
	r.last = c.projection
	if c.graphics {
		c.drawGraphics()
		return
	}
	r.still.drawOn(&c)
	if c.framed {
		c.drawRound()
	} else {
		c.drawSea()
	}
}

// Locate returns the cell in which a place fell in the last picture.
// A place off the sea gives a cell off the sea.
func (r *Renderer) Locate(place physics.Vec) (column, row int) {
	return cellOf(r.last.project(place))
}
