package render

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Thing is something on the sea that a page of help may want to show.
type Thing int

// The things that [DrawThing] draws.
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
	Ram // by the given player
	SprintingBoat
	AnchoredBoat
)

// DrawThing fills a small grid with water, and one thing in the middle of it.
// Thirteen columns by four rows are enough for any. A boat is the given player's.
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
		view.Happenings, view.Tick = []sim.Happening{{Kind: sim.FogFalls}}, fogClosingTicks
		view.Passengers, view.Rules.Gale.LanternRange = []sim.Passenger{{Position: middle}}, 4
		view.Boats = []sim.Boat{boat} // for its lantern
	case Ram:
		view.Rules.Boat.Radius, boat.Position.X = smallHullRadius, middle.X-3
	case SprintingBoat:
		view.Mode, boat.Charge, boat.Sprinting, boat.Position.X = sim.Gale, 1, true, middle.X+2
	case AnchoredBoat:
		view.Mode, boat.Charge = sim.Survival, 1
	}
	s := newScene(g, &view, options, 0)
	s.drawStill()
	s.drawScenery()
	s.drawPassengers()
	f := s.figure(player, boat)
	switch thing {
	case Current:
		s.drawArrow(s.pixel(middle).add(0, 1), sim.South.Vec(), s.foam)
	case Ram:
		s.drawRam(&f)
	case Boat, FullBoat, DamagedBoat, SprintingBoat, AnchoredBoat:
		tag := s.tag(nil, &f)
		f.Anchored = thing == AnchoredBoat
		s.drawBusiness(&f)
		s.drawBoat(&f)
		s.writeOver(s.sea.first, tag...)
	}
}

// drawRam shows a boat's bow in the side of another.
func (s *scene) drawRam(striker *figure) {
	position := striker.Position.Add(physics.Vec{X: 6})
	victim := s.figure((striker.player+1)%sim.MaxBoats, sim.Boat{Position: position, Hull: striker.Hull, Aboard: 3})
	s.drawRing(sim.Circle{Centre: position, Radius: 4}, 16, 0, s.alarm, "*")
	s.drawBoat(&victim)
	s.drawBoat(striker)
}
