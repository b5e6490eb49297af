package render

import (
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Icon names a small picture of something on the sea, for a page of help.
type Icon int

// The icons that [DrawIcon] draws.
const (
	SwimmerIcon Icon = iota
	BoatIcon
	FullBoatIcon
	DamagedBoatIcon
	ReefIcon
	AsimovIcon
	CaptainIcon
	RaftIcon
	IcebergIcon
	CurrentIcon
	FogIcon
	RamIcon // by the given player
	SprintingBoatIcon
	AnchoredBoatIcon
)

// DrawIcon fills a small grid with water, and one thing in the middle of it.
// Thirteen columns by four rows are enough for any. A boat is the given player's.
func DrawIcon(g *grid.Grid, icon Icon, player sim.Player, options Options) {
	const capacity, hull = 10, 3
	view := sim.View{Rules: sim.Rules{Boat: sim.BoatRules{Radius: 2, Capacity: capacity, Hull: hull}}}
	columns, rows := g.Size()
	view.Rules.Sea = sim.SeaRules{Columns: max(columns, 1), Rows: max(rows, 1)}
	middle := view.Rules.Sea.Size().Scale(0.5)
	boat := sim.Boat{Position: middle.Sub(physics.Vec{X: 0.5, Y: 0.5}), Heading: sim.East, Hull: hull, Aboard: 3}
	switch icon {
	case SwimmerIcon, CaptainIcon:
		view.Passengers = []sim.Passenger{{Position: middle, Captain: icon == CaptainIcon}}
	case FullBoatIcon:
		boat.Aboard = capacity
	case DamagedBoatIcon:
		boat.Hull = 1
	case ReefIcon:
		view.Reefs = []sim.Circle{{Centre: middle, Radius: 3}}
	case AsimovIcon:
		view.Ship = sim.Circle{Centre: middle, Radius: 4}
		if options.Graphics() { // where her funnels stand taller
			view.Ship = sim.Circle{Centre: middle.Add(physics.Vec{Y: 0.25}), Radius: 3.3}
		}
	case RaftIcon:
		view.Rafts = []sim.Raft{{Circle: sim.Circle{Centre: middle, Radius: 2.9}, People: 6}}
	case IcebergIcon:
		view.Icebergs = []sim.Iceberg{{Circle: sim.Circle{Centre: middle, Radius: 3}}}
	case FogIcon:
		view.Happenings, view.Tick = []sim.Happening{{Kind: sim.FogFalls, End: 2 * fogRollingTicks}}, fogRollingTicks
		view.Passengers, view.Rules.Gale.LanternRange = []sim.Passenger{{Position: middle}}, 4
		view.Boats = []sim.Boat{boat} // for its lantern
	case RamIcon:
		view.Rules.Boat.Radius, boat.Position.X = smallHullRadius, middle.X-3
	case SprintingBoatIcon:
		boat.Sprinting, boat.Position.X = true, middle.X+2
		view.Rules.Boat.Radius = smallHullRadius
	case AnchoredBoatIcon:
		view.Rules.Boat.Radius, boat.Anchored = smallHullRadius, true
	}
	c := newCanvas(g, &view, options, 0)
	add := func(player sim.Player, boat sim.Boat) {
		c.launch(c.vessel(player, boat))
		c.hulls[c.afloat-1] = c.figure(c.fleet[c.afloat-1])
	}
	c.afloat = 0 // the fog's boat lends only its lantern
	var signs []mark
	switch icon {
	case CurrentIcon:
		signs = append(signs, mark{
			shape: arrow, at: middle.Add(physics.Vec{Y: 1}), to: sim.South.Vec(), radius: 3, color: c.foam, glyph: ">",
		})
	case RamIcon: // a bow in another boat's side
		victim := sim.Boat{Position: boat.Position.Add(physics.Vec{X: 6}), Hull: hull, Aboard: 3}
		signs = append(signs, mark{shape: dots, at: victim.Position, radius: 4, count: 16, color: c.alarm, glyph: "*"})
		add((player+1)%sim.MaxBoats, victim)
		add(player, boat)
	case BoatIcon, FullBoatIcon, DamagedBoatIcon, SprintingBoatIcon, AnchoredBoatIcon:
		add(player, boat)
	}
	if c.graphics {
		c.drawGraphics(signs...)
		return
	}
	c.drawStill()
	for _, sign := range signs {
		c.drawMark(sign)
	}
	c.drawSea()
	if !c.pixels && icon == DamagedBoatIcon { // which a boat of text does not show by itself
		var hearts lineBuilder
		c.addHearts(&hearts, boat)
		c.writeOver(c.sea.Min, hearts.line()...)
	}
}
