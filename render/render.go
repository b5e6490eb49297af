// Package render draws the rescue game.
//
// A picture depends on nothing but one [sim.View] and the [Options]: even the
// waves, wakes and splashes are worked out from the view. So a replay can jump
// to any moment, and a paused game stands still.
//
// [Draw] fills a grid of any size, in pixels or in text, and a [Renderer] does
// the same faster for a run of frames. [WriteASCII] prints the plain picture
// that scripts read, one character to a cell of the sea.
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
// It allocates nothing.
func Draw(g *grid.Grid, view *sim.View, options Options) {
	s := newScene(g, view, options, statusRows)
	s.drawStill()
	s.drawRound()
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
	columns, rows int
	pixels, ascii bool
	ship          sim.Circle // while she lies still
	zone          sim.Circle // for unloading, likewise, if there are boats
}

// Draw is the package's [Draw].
func (r *Renderer) Draw(g *grid.Grid, view *sim.View, options Options) {
	s := newScene(g, view, options, statusRows)
	r.pasteStill(&s)
	s.drawRound()
}

// DrawSea fills the grid with the sea alone, without captions, as a backdrop.
func (r *Renderer) DrawSea(g *grid.Grid, view *sim.View, options Options) {
	s := newScene(g, view, options, 0)
	r.pasteStill(&s)
	s.drawBackdrop()
}

// Locate returns the cell in which a place fell in the last picture.
// A place off the sea gives a cell off the sea.
func (r *Renderer) Locate(place physics.Vec) (column, row int) {
	return cellOf(r.layout.project(place))
}

func (r *Renderer) pasteStill(s *scene) {
	if s.layout == r.layout && slices.Equal(s.view.Reefs, r.reefs) {
		s.grid.Paste(0, 0, &r.still)
		return
	}
	s.drawStill()
	r.layout, r.reefs = s.layout, append(r.reefs[:0], s.view.Reefs...)
	r.still.Reset(s.columns, s.rows)
	r.still.Paste(0, 0, s.grid)
}

// scene is one picture in the making. Both styles are laid out in pixels, two
// to a cell, and share all that they can.
type scene struct {
	layout
	grid    *grid.Grid
	view    *sim.View
	traits  sim.Traits // of the view's mode
	options Options

	fleet    [sim.MaxBoats]figure
	boats    int
	reserved reservations
}

func newScene(g *grid.Grid, view *sim.View, options Options, topRow int) scene {
	s := scene{grid: g, view: view, traits: view.Mode.Traits(), options: options}
	s.boats = min(len(view.Boats), sim.MaxBoats)
	s.projection, s.theme = fit(g, view.Rules.Sea, topRow), options.theme()
	s.columns, s.rows = g.Size()
	s.pixels, s.ascii = options.pixels(), options.ASCII
	if view.ShipVelocity == (physics.Vec{}) {
		s.ship, s.zone = view.Ship, s.unloadingZone()
	}
	for player := range sim.Player(s.boats) {
		s.fleet[player] = s.figure(player, view.Boats[player])
	}
	return s
}

func (s *scene) hasBoat(player sim.Player) bool { return 0 <= player && int(player) < s.boats }

// figures returns the boats as they lie on the grid.
func (s *scene) figures() []figure { return s.fleet[:s.boats] }

// drawStill covers the whole grid with what does not move.
func (s *scene) drawStill() {
	s.drawWater()
	s.drawUnloadingZone(s.zone)
	s.drawReefs()
	s.drawShip(s.ship)
}

func (s *scene) drawRound() {
	s.drawScenery()
	s.drawLegend()
	s.drawRibbon()
	s.drawBoats()
	s.drawCaptions()
	s.drawStatus()
	s.drawPassengers() // last, so that nothing hides them
	s.shake()
}

func (s *scene) drawBackdrop() {
	s.drawScenery()
	s.drawBoats()
	s.drawPassengers()
}

// drawScenery paints what lies behind the boats, from back to front.
func (s *scene) drawScenery() {
	underWay := s.ship != s.view.Ship
	if underWay {
		s.drawUnloadingZone(s.unloadingZone())
	}
	s.drawWaves()
	s.drawSurf()
	for _, boat := range s.view.Boats {
		s.drawWake(boat)
	}
	s.drawHappenings()
	s.drawIcebergs()
	s.drawRafts()
	s.drawFog()
	if underWay || s.view.Running(sim.FogFalls) {
		s.drawShip(s.view.Ship)
	}
	s.drawSmoke()
	s.drawBuoys()
	s.drawGhost()
	for _, event := range s.view.Events {
		s.drawEvent(event)
	}
	s.drawPassengerFigures()
}
