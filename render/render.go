// Package render draws the rescue game.
//
// A picture depends on nothing but one [sim.View] and the [Options]: even the
// waves, wakes and splashes are worked out from the view. So a replay can jump
// to any moment, and a paused game stands still.
//
// [Draw] fills a grid of any size, in pixels or in text. [WriteASCII] prints
// the plain picture that scripts read, one character to a cell of the sea.
package render

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// statusRows is how much of the top of the grid Draw keeps from the sea.
const statusRows = 1

// Draw fills the grid with a status row and, below it, the whole sea.
// It allocates nothing.
func Draw(g *grid.Grid, view *sim.View, options Options) {
	width, height := g.Size()
	g.Fill(0, 0, width, height, grid.Cell{Glyph: " "})
	drawSea(g, view, statusRows)
}

// DrawSea fills the grid with the sea alone, as a backdrop.
func DrawSea(g *grid.Grid, view *sim.View, options Options) { drawSea(g, view, 0) }

// Locate returns the cell of the grid in which Draw shows a place on the sea.
func Locate(g *grid.Grid, view *sim.View, place physics.Vec) (column, row int) {
	width, height := g.Size()
	size := view.Rules.Sea.Size()
	return int(place.X / size.X * float64(width)), statusRows + int(place.Y/size.Y*float64(height-statusRows))
}

func drawSea(g *grid.Grid, view *sim.View, top int) {
	width, height := g.Size()
	g.Fill(0, top, width, height, grid.Cell{Glyph: "."})
	for _, passenger := range view.Passengers {
		x, y := Locate(g, view, passenger.Position)
		g.Set(x, y, grid.Cell{Glyph: passengerGlyphs[passenger.Build:][:1]})
	}
	for player, boat := range view.Boats {
		x, y := Locate(g, view, boat.Position)
		g.Set(x, y, grid.Cell{Glyph: "12"[player:][:1]})
	}
}
