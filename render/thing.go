package render

import (
	"github.com/castaways/castaways/physics"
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
	const capacity, hull = 10, 3
	view := sim.View{Rules: sim.Rules{Boat: sim.BoatRules{Radius: 2, Capacity: capacity, Hull: hull}}}
	columns, rows := g.Size()
	view.Rules.Sea = sim.SeaRules{Columns: max(columns, 1), Rows: max(rows, 1)}
	middle := view.Rules.Sea.Size().Scale(0.5)
	boat := sim.Boat{Position: middle.Sub(physics.Vec{X: 0.5, Y: 0.5}), Heading: sim.East, Hull: hull, Aboard: 3}
	switch thing {
	case Swimmer, Captain:
		view.Passengers = []sim.Passenger{{Position: middle, Captain: thing == Captain}}
	case FullBoat:
		boat.Aboard = capacity
	case DamagedBoat:
		boat.Hull = 1
	case Reef:
		view.Reefs = []sim.Circle{{Centre: middle, Radius: 3}}
	case Asimov:
		view.Ship = sim.Circle{Centre: middle, Radius: 4}
	case Raft:
		view.Rafts = []sim.Raft{{Circle: sim.Circle{Centre: middle, Radius: 2.9}, People: 6}}
	case Iceberg:
		view.Icebergs = []sim.Iceberg{{Circle: sim.Circle{Centre: middle, Radius: 3}}}
	case Fog:
		view.Happenings = []sim.Happening{{Kind: sim.FogFalls}}
	}
	s := newScene(g, &view, options, 0)
	s.drawStill()
	s.drawBackdrop()
	switch thing {
	case Boat, FullBoat, DamagedBoat:
		f := s.figure(player, boat)
		s.drawBoat(&f)
		if thing == DamagedBoat {
			s.writeOver(s.sea.first, s.hearts(nil, boat)...)
		}
	case Current:
		s.drawArrow(s.pixel(middle).add(0, 1), sim.South.Vec(), s.foam)
	}
}
