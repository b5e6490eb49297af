package render

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	courseFrom, courseTo = 3.5, 6.0 // radii ahead

	// A crash is foreseen this far ahead, which leaves time to stop or turn.
	warningSeconds = 1.4
	warningSteps   = 14
)

// drawCourse marks the line that the boat will row along, or the way to the
// crash that it is heading for.
func (s *scene) drawCourse(f *figure) {
	if impact, crashes := s.foreseeCrash(f.Boat); crashes {
		s.drawWarning(f, s.pixel(impact))
		return
	}
	if !s.pixels {
		for _, radii := range [...]float64{courseFrom + 0.5, 5.2, courseTo + 0.6} {
			s.onWater(f.at(radii, 0), s.players[f.player], s.either("•", "+"))
		}
		return
	}
	// A dash, as dots would be lost among the swimmers.
	for p := range segment(f.at(courseFrom, 0), f.at(courseTo, 0)) {
		s.onWater(p, s.shades[f.player], "")
	}
}

// drawWarning runs a red line from a boat to an exclamation mark.
func (s *scene) drawWarning(f *figure, impact point) {
	for p := range segment(f.centre, impact) {
		s.onWater(p, s.alarm, "!")
	}
	mark := grid.Style{Fg: s.white, Bg: s.rust, Bold: true, Reverse: s.rust == grid.Default}
	s.writeOver(impact.toward(f.ahead.Scale(1.5)), mark.Say(" ! "))
}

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
		for obstacle := range s.obstacles {
			seconds, hits := timeToTouch(position, velocity, obstacle, rules.Radius)
			if hits && seconds <= stepSeconds {
				inward := obstacle.Centre.Sub(position.Add(velocity.Scale(seconds))).Unit()
				// The margin errs on the side of a warning.
				hard := velocity.Dot(inward) >= 0.9*s.view.Rules.Hazards.CrashSpeed
				return obstacle.Centre.Sub(inward.Scale(obstacle.Radius)), hard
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
