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

// solids checks that every body is on the sea, and in a place of its own.
type solids struct {
	discs          []disc
	westToEast     []westEdge
	fastestSquared float64 // of any passenger so far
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
	disc int
}

func (s *solids) inspect(view *sim.View) error {
	s.list(view)
	if err := s.onTheSea(view.Rules.Sea.Size()); err != nil {
		return err
	}
	return s.noOverlap()
}

func (s *solids) list(view *sim.View) {
	discs := s.discs[:0]
	if view.Ship.Radius > 0 {
		discs = append(discs, disc{"ship", 1, view.Ship.Centre, view.ShipVelocity, view.Ship.Radius})
	}
	for i, reef := range view.Reefs {
		discs = append(discs, disc{"reef", i + 1, reef.Centre, physics.Vec{}, reef.Radius})
	}
	for i, iceberg := range view.Icebergs {
		discs = append(discs, disc{"iceberg", i + 1, iceberg.Centre, iceberg.Velocity, iceberg.Radius})
	}
	for i, raft := range view.Rafts {
		discs = append(discs, disc{"raft", i + 1, raft.Centre, physics.Vec{}, raft.Radius})
	}
	for i := range view.Boats {
		if boat := &view.Boats[i]; boat.State != sim.Sunk {
			discs = append(discs, disc{"boat", i + 1, boat.Position, boat.Velocity, view.Rules.Boat.Radius})
		}
	}
	s.discs = slices.Grow(discs, len(view.Passengers))[:len(discs)+len(view.Passengers)]
	passengers := s.discs[len(discs):]
	for i := range view.Passengers {
		p := &view.Passengers[i]
		d := &passengers[i] // filled in place, which is several times quicker than appending
		d.kind, d.number, d.radius = "passenger", int(p.ID), view.Rules.Passengers.Radius
		d.centre, d.velocity = p.Position, p.Velocity
		if squared := p.Velocity.Dot(p.Velocity); squared > s.fastestSquared {
			s.fastestSquared = squared
		}
	}
}

// onTheSea also catches every NaN, with which no comparison holds.
func (s *solids) onTheSea(size physics.Vec) error {
	for i := range s.discs {
		d := &s.discs[i]
		if inside := 0 <= d.centre.X && d.centre.X <= size.X && 0 <= d.centre.Y && d.centre.Y <= size.Y; !inside {
			return fmt.Errorf("%v is off the sea, at %v", d, d.centre)
		}
		if finite := d.velocity.Dot(d.velocity) <= math.MaxFloat64; !finite {
			return fmt.Errorf("%v has the velocity %v", d, d.velocity)
		}
	}
	return nil
}

// noOverlap sweeps from west to east.
func (s *solids) noOverlap() error {
	edges := s.sortedEdges()
	for i, edge := range edges {
		a := &s.discs[edge.disc]
		for j := i + 1; j < len(edges) && edges[j].x < a.centre.X+a.radius; j++ {
			b := &s.discs[edges[j].disc]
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

// sortedEdges starts from the order of the tick before, which is nearly right.
func (s *solids) sortedEdges() []westEdge {
	edges := s.westToEast
	if len(edges) != len(s.discs) {
		edges = edges[:0]
		for i := range s.discs {
			edges = append(edges, westEdge{disc: i})
		}
	}
	for i := range edges {
		d := &s.discs[edges[i].disc]
		edges[i].x = d.centre.X - d.radius
	}
	const few = 300 // up to here, moving each into its place beats a real sort
	if len(edges) > few {
		slices.SortFunc(edges, func(a, b westEdge) int { return cmp.Compare(a.x, b.x) })
	}
	for i := range edges {
		for j := i; j > 0 && edges[j].x < edges[j-1].x; j-- {
			edges[j], edges[j-1] = edges[j-1], edges[j]
		}
	}
	s.westToEast = edges
	return edges
}
