package robustness

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// touching is the deepest overlap, in units, that is only rounding.
const touching = 1e-9

// inspector checks what must hold of every view of one world, in tick order.
// It shares no code with the simulation, so that they cannot share a fault.
type inspector struct {
	discs      []disc
	westToEast []westEdge
	seenUntil  []sim.Tick // by ID: one past the last tick at sea, or 0 if never
	atSea      int        // in the previous view
	departures int        // up to the previous view
}

func (in *inspector) inspect(view *sim.View) error {
	in.listDiscs(view)
	if err := cmp.Or(in.onTheSea(view), boatsAddUp(view), peopleAddUp(view), in.nobodyVanishes(view), in.noOverlap()); err != nil {
		return fmt.Errorf("tick %d: %w", view.Tick, err)
	}
	return nil
}

// disc is anything solid.
type disc struct {
	kind             string
	number           int
	centre, velocity physics.Vec
	radius           float64
}

func (d *disc) String() string { return fmt.Sprint(d.kind, " ", d.number) }

// westEdge stands for a disc in the sweep, and is much quicker to sort.
type westEdge struct {
	x    float64
	disc *disc
}

func (in *inspector) listDiscs(view *sim.View) {
	in.discs = in.discs[:0]
	if view.Ship.Radius > 0 {
		in.discs = append(in.discs, disc{kind: "ship", number: 1, centre: view.Ship.Centre, radius: view.Ship.Radius})
	}
	for i, reef := range view.Reefs {
		in.discs = append(in.discs, disc{kind: "reef", number: i + 1, centre: reef.Centre, radius: reef.Radius})
	}
	for i, boat := range view.Boats {
		if boat.State != sim.Sunk {
			in.discs = append(in.discs, disc{"boat", i + 1, boat.Position, boat.Velocity, view.Rules.Boat.Radius})
		}
	}
	for _, p := range view.Passengers {
		in.discs = append(in.discs, disc{"passenger", int(p.ID), p.Position, p.Velocity, view.Rules.Passengers.Radius})
	}
}

// onTheSea also catches every NaN, with which no comparison holds.
func (in *inspector) onTheSea(view *sim.View) error {
	size := view.Rules.Sea.Size()
	for i := range in.discs {
		d := &in.discs[i]
		if !(0 <= d.centre.X && d.centre.X <= size.X && 0 <= d.centre.Y && d.centre.Y <= size.Y) {
			return fmt.Errorf("%v is off the sea, at %v", d, d.centre)
		}
		if !(d.velocity.Dot(d.velocity) <= math.MaxFloat64) {
			return fmt.Errorf("%v has the velocity %v", d, d.velocity)
		}
	}
	return nil
}

// noOverlap sweeps from west to east.
func (in *inspector) noOverlap() error {
	edges := in.westToEast[:0]
	for i := range in.discs {
		edges = append(edges, westEdge{in.discs[i].centre.X - in.discs[i].radius, &in.discs[i]})
	}
	slices.SortFunc(edges, func(a, b westEdge) int { return cmp.Compare(a.x, b.x) })
	in.westToEast = edges

	for i, edge := range edges {
		a := edge.disc
		for j := i + 1; j < len(edges) && edges[j].x < a.centre.X+a.radius; j++ {
			b := edges[j].disc
			if math.Abs(a.centre.Y-b.centre.Y) > a.radius+b.radius {
				continue
			}
			if depth := a.radius + b.radius - a.centre.Sub(b.centre).Len(); depth > touching {
				return fmt.Errorf("%v and %v overlap by %.3g units", a, b, depth)
			}
		}
	}
	return nil
}

func boatsAddUp(view *sim.View) error {
	rules := &view.Rules
	for i, boat := range view.Boats {
		score := (boat.Aboard+boat.Delivered)*rules.Rescue.PickUpPoints + boat.Delivered*rules.Rescue.DeliveryPoints
		switch {
		case boat.Aboard < 0 || boat.Aboard > rules.Boat.Capacity || boat.Aboard > 0 && boat.State == sim.Sunk:
			return fmt.Errorf("boat %d is %v with %d aboard", i+1, boat.State, boat.Aboard)
		case boat.Hull < 0 || boat.Hull > rules.Boat.Hull || (boat.Hull == 0) != (boat.State == sim.Sunk):
			return fmt.Errorf("boat %d is %v with hull %d", i+1, boat.State, boat.Hull)
		case boat.Score != score:
			return fmt.Errorf("boat %d has %d points, but has earned %d", i+1, boat.Score, score)
		}
	}
	return nil
}

func peopleAddUp(view *sim.View) error {
	tally, present, delivered := view.Tally, len(view.Passengers), 0
	for _, boat := range view.Boats {
		present += boat.Aboard
		delivered += boat.Delivered
	}
	if maximum := view.Rules.Passengers.Maximum; present > maximum {
		return fmt.Errorf("%d people are above the maximum of %d", present, maximum)
	}
	if found, due := present+delivered+tally.Waiting, tally.Initial+tally.Arrivals; found != due || tally.Waiting < 0 {
		return fmt.Errorf("%d people are accounted for (%d of them waiting), out of %d", found, tally.Waiting, due)
	}
	return nil
}

// nobodyVanishes follows people by ID, so it does not take the tally's word.
func (in *inspector) nobodyVanishes(view *sim.View) error {
	vanished := in.atSea
	for _, p := range view.Passengers {
		for len(in.seenUntil) <= int(p.ID) {
			in.seenUntil = append(in.seenUntil, 0)
		}
		switch until := in.seenUntil[p.ID]; {
		case until > view.Tick:
			return fmt.Errorf("two passengers have the ID %d", p.ID)
		case until == 0: // a newcomer
		case until == view.Tick:
			vanished--
		case len(view.Boats) == 0: // only a spill brings anyone back
			return fmt.Errorf("the ID %d is used again", p.ID)
		}
		in.seenUntil[p.ID] = view.Tick + 1
	}
	explained := view.Tally.Departures - in.departures
	for _, event := range view.Events {
		if event.Kind == sim.PickedUp && event.Tick == view.Tick {
			explained += event.People
		}
	}
	in.atSea, in.departures = len(view.Passengers), view.Tally.Departures
	if vanished > explained {
		return fmt.Errorf("%d people vanished, but only %d left or were picked up", vanished, explained)
	}
	return nil
}
