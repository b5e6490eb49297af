package render

import (
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Thing is something on the sea that a page of help may want to show.
type Thing int

// The things.
const (
	Swimmer Thing = iota
	Boat
	FullBoat
	DamagedBoat
	Reef
	Asimov
	Captain
	Raft
	Iceberg
	Current
	Fog
)

// DrawThing fills a small grid with water, and one thing in the middle of it.
// Ten columns by three rows are enough for all but the Asimov, who needs 13 by 4.
// Boats are the given player's.
func DrawThing(g *grid.Grid, thing Thing, player sim.Player, options Options) {
	view := sim.View{Rules: sim.DefaultRules()}
	view.Rules.Sea.Columns, view.Rules.Sea.Rows = g.Size()
	middle := view.Rules.Sea.Size().Scale(0.5)
	switch thing {
	case Swimmer, Captain:
		view.Passengers = []sim.Passenger{{Position: middle}}
	case Reef:
		view.Reefs = []sim.Circle{{Centre: middle, Radius: 2.5}}
	case Asimov:
		view.Ship = sim.Circle{Centre: middle, Radius: 4}
	}
	DrawSea(g, &view, options)
}
