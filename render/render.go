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
	s := newScene(g, view, options, statusRows)
	s.drawScenery()
	s.drawCaptions()
	s.drawBoats()
	s.drawStatus(options.Names, options.Note)
	s.drawPassengers() // last, so that nothing hides them
}

// DrawSea fills the grid with the sea alone, without captions, as a backdrop.
func DrawSea(g *grid.Grid, view *sim.View, options Options) {
	s := newScene(g, view, options, 0)
	s.drawScenery()
	s.drawBoats()
	s.drawPassengers()
}

// A Renderer draws the same pictures as [Draw] and [DrawSea], frame after frame.
// The zero Renderer is ready for use, by one goroutine at a time.
type Renderer struct{}

// Draw is the package's [Draw].
func (r *Renderer) Draw(g *grid.Grid, view *sim.View, options Options) { Draw(g, view, options) }

// DrawSea is the package's [DrawSea].
func (r *Renderer) DrawSea(g *grid.Grid, view *sim.View, options Options) { DrawSea(g, view, options) }

// Phrases lists every English phrase that a picture may hold, for a [Translator].
func Phrases() []string {
	return []string{"UNLOAD HERE", "SUNK", "AGROUND", "SLOW DOWN", "FULL", "CRASH", "RAMMED"}
}

// Locate returns the cell of the grid in which Draw shows a place on the sea.
func Locate(g *grid.Grid, view *sim.View, place physics.Vec) (column, row int) {
	return fit(g, view.Rules.Sea, statusRows).pixel(place).cell()
}

// scene is one picture in the making. Both styles are laid out in pixels, two
// to a cell, and share all that they can.
type scene struct {
	projection
	theme
	grid   *grid.Grid
	view   *sim.View
	pixels bool // else text
	ascii  bool
}

func newScene(g *grid.Grid, view *sim.View, options Options, topRow int) scene {
	return scene{
		projection: fit(g, view.Rules.Sea, topRow),
		theme:      options.theme(),
		grid:       g,
		view:       view,
		pixels:     options.pixels(),
		ascii:      options.ASCII,
	}
}

// drawScenery paints what lies behind the boats, from back to front.
func (s *scene) drawScenery() {
	s.drawWater()
	s.drawWaves()
	s.drawUnloadingZone()
	for _, boat := range s.view.Boats {
		s.drawWake(boat)
	}
	s.drawReefs()
	s.drawShip()
	for _, event := range s.view.Events {
		s.drawSplash(event)
	}
	s.drawSwimmers()
}
