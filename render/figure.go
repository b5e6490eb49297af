package render

import (
	"cmp"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// A boat is measured in its radii. It is as wide as the disc that collides, but
// longer, as a heading needs the length to show.
const bowLength, sternLength, halfBeam = 2.4, 2.05, 1.25

// figure is a boat as it lies on the grid.
type figure struct {
	sim.Boat
	player sim.Player
	centre point
	ahead  physics.Vec // of length 1, and stretched as the sea is
	radius float64     // pixels
}

func (s *scene) figure(player sim.Player, boat sim.Boat) figure {
	f := figure{
		Boat:   boat,
		player: player,
		ahead:  s.stretch(boat.Heading.Vec()).Unit(),
		radius: hullRadius(s.view.Rules.Boat.Radius * s.zoom()),
	}
	f.centre = s.pixel(boat.Position.Add(s.standOff(&f)))
	for _, end := range [...]float64{0.3 - sternLength, bowLength - 0.2} { // both must show, even at an edge
		tip := f.at(end, 0)
		if diagonal := f.Heading%4 == 2; diagonal && end > 0 { // where the sprites are longest
			tip = f.at(end+0.4, 0)
		}
		shown := s.sea.nearest(tip)
		f.centre = f.centre.add(shown.x-tip.x, shown.y-tip.y)
	}
	return f
}

// standOff returns how far to move a boat's picture, so that the long hull
// touches a thing only when the disc that collides does.
func (s *scene) standOff(f *figure) (shift physics.Vec) {
	radius := s.view.Rules.Boat.Radius
	// keepFrom leaves at least half of the true gap between the hull and a thing.
	keepFrom := func(thing sim.Circle, itsOverhang float64) {
		way := thing.Centre.Sub(f.Position)
		gap := max(way.Len()-thing.Radius-radius, 0)
		if gap > 6*f.radius/s.zoom() {
			return
		}
		oneUnit := s.stretch(way.Unit())
		overhang := f.reach(oneUnit.Unit())/max(oneUnit.Len(), s.zoom()/2) - radius + itsOverhang
		shift = shift.Sub(way.Unit().Scale(max(shift.Dot(way.Unit())+overhang-gap/2, 0)))
	}
	for player, other := range s.view.Boats {
		if sim.Player(player) != f.player && other.State != sim.Sunk {
			keepFrom(sim.Circle{Centre: other.Position, Radius: radius}, 0)
		}
	}
	for _, raft := range s.view.Rafts {
		keepFrom(raft.Circle, 0)
	}
	if ship := s.view.Ship; ship.Radius > 0 {
		keepFrom(ship, shipOverhang*ship.Radius*math.Abs(ship.Centre.Sub(f.Position).Unit().X))
	}
	for obstacle := range s.obstacles { // last, as these matter most
		keepFrom(obstacle, 0)
	}
	return shift
}

// obstacles yields what a boat can crash on.
func (s *scene) obstacles(yield func(sim.Circle) bool) {
	for _, reef := range s.view.Reefs {
		if !yield(reef) {
			return
		}
	}
	for _, iceberg := range s.view.Icebergs {
		if !yield(iceberg.Circle) {
			return
		}
	}
}

// reach returns how many pixels the hull stands out from its middle, in a direction.
func (f *figure) reach(direction physics.Vec) float64 {
	ahead, aside := direction.Dot(f.ahead), math.Abs(direction.Dot(f.ahead.Right()))
	bow, shoulder, quarter := bowLength*ahead, 0.3*ahead+0.85*halfBeam*aside, -sternLength*ahead+0.7*aside
	return f.radius * max(bow, shoulder, quarter, 0.95*halfBeam*aside)
}

// at returns the pixel that lies so many radii ahead and to starboard.
func (f *figure) at(ahead, starboard float64) point {
	return f.centre.toward(f.ahead.Scale(ahead).Add(f.ahead.Right().Scale(starboard)).Scale(f.radius))
}

// bounds returns a box that is sure to hold a hull of pixels.
func (f *figure) bounds() box {
	reach := int(f.radius * bowLength)
	return box{f.centre.add(-reach, -reach), f.centre.add(reach, reach)}
}

// outline returns the box that a boat takes, without its oars.
func (s *scene) outline(f *figure) box {
	if !s.pixels {
		centre, bowRow := s.textCentre(f), cmp.Compare(f.ahead.Y, 0)*pixelsPerRow
		return box{centre.add(-3, min(bowRow, 0)), centre.add(3, max(bowRow, 0))}
	}
	reach := func(x, y float64) int { return round(f.reach(physics.Vec{X: x, Y: y})) }
	return box{f.centre.add(-reach(-1, 0), -reach(0, -1)), f.centre.add(reach(1, 0), reach(0, 1))}
}

// textCentre is far enough from the edges for a text boat's bow to show.
func (s *scene) textCentre(f *figure) point {
	return box{s.sea.first.add(3, pixelsPerRow), s.sea.last.add(-3, -pixelsPerRow)}.nearest(f.centre)
}
