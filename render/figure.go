package render

import (
	"cmp"
	"image"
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
	centre image.Point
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
		shown := nearest(s.sea, tip)
		f.centre = f.centre.Add(shown.Sub(tip))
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
	for hazard := range s.hazards { // last, as these matter most
		keepFrom(hazard, 0)
	}
	return shift
}

// hazards yields the obstacles that a boat can crash on.
func (s *scene) hazards(yield func(sim.Circle) bool) {
	for obstacle := range s.view.Obstacles() {
		harmless := obstacle.Kind == sim.ShipObstacle || obstacle.Kind == sim.RaftObstacle
		if !harmless && !yield(obstacle.Circle) {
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
func (f *figure) at(ahead, starboard float64) image.Point {
	return toward(f.centre, f.ahead.Scale(ahead).Add(f.ahead.Right().Scale(starboard)).Scale(f.radius))
}

// bounds returns an area that is sure to hold a hull of pixels.
func (f *figure) bounds() image.Rectangle {
	reach := int(f.radius * bowLength)
	return image.Rect(-reach, -reach, reach+1, reach+1).Add(f.centre)
}

// outline returns the area that a boat takes, without its oars.
func (s *scene) outline(f *figure) image.Rectangle {
	if !s.pixels {
		centre, bowRow := s.textCentre(f), cmp.Compare(f.ahead.Y, 0)*pixelsPerRow
		return image.Rect(-3, min(bowRow, 0), 4, max(bowRow, 0)+1).Add(centre)
	}
	reach := func(x, y float64) int { return round(f.reach(physics.Vec{X: x, Y: y})) }
	return image.Rect(-reach(-1, 0), -reach(0, -1), reach(1, 0)+1, reach(0, 1)+1).Add(f.centre)
}

// textCentre is far enough from the edges for a text boat's bow to show.
func (s *scene) textCentre(f *figure) image.Point {
	margin := image.Pt(3, pixelsPerRow)
	return nearest(image.Rectangle{Min: s.sea.Min.Add(margin), Max: s.sea.Max.Sub(margin)}, f.centre)
}

// A crash is foreseen this far ahead, which leaves time to stop or turn.
const (
	warningSeconds = 1.4
	warningSteps   = 14
)

// foreseeCrash follows a boat that keeps its heading and its stroke, and returns
// where it would strike hard enough to be holed.
func (s *scene) foreseeCrash(boat sim.Boat) (impact physics.Vec, crashes bool) {
	const stepSeconds = warningSeconds / warningSteps
	rules := &s.view.Rules.Boat
	if boat.State != sim.Afloat || boat.Anchored || rules.Mass <= 0 {
		return impact, false
	}
	keel, side := boat.Heading.Vec(), boat.Heading.Vec().Right()
	goal := keel.Scale(rules.CruiseSpeed * float64(boat.Oars))
	if boat.Oars == sim.Astern {
		goal = goal.Scale(rules.AsternShare)
	}
	goal = goal.Add(s.view.Current)
	agility := stepSeconds * rules.Mass / (rules.Mass + float64(boat.Aboard)*s.view.Rules.Passengers.MediumMass)
	position, velocity := boat.Position, boat.Velocity
	for range warningSteps {
		lag := goal.Sub(velocity)
		velocity = velocity.Add(keel.Scale(lag.Dot(keel) * min(rules.KeelDragPerSecond*agility, 1)))
		velocity = velocity.Add(side.Scale(lag.Dot(side) * min(rules.SideDragPerSecond*agility, 1)))
		for hazard := range s.hazards {
			seconds, hits := timeToTouch(position, velocity, hazard, rules.Radius)
			if hits && seconds <= stepSeconds {
				inward := hazard.Centre.Sub(position.Add(velocity.Scale(seconds))).Unit()
				// The margin errs on the side of a warning.
				hard := velocity.Dot(inward) >= 0.9*s.view.Rules.Hazards.CrashSpeed
				return hazard.Centre.Sub(inward.Scale(hazard.Radius)), hard
			}
		}
		position = position.Add(velocity.Scale(stepSeconds))
	}
	return impact, false
}

// timeToTouch returns when a moving disc first touches a circle.
func timeToTouch(position, velocity physics.Vec, circle sim.Circle, radius float64) (seconds float64, hits bool) {
	way, contact := circle.Centre.Sub(position), circle.Radius+radius
	closing := way.Dot(velocity)
	discriminant := closing*closing - velocity.Dot(velocity)*(way.Dot(way)-contact*contact)
	if closing <= 0 || discriminant < 0 {
		return 0, false
	}
	return max((closing-math.Sqrt(discriminant))/velocity.Dot(velocity), 0), true
}
