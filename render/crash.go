package render

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// A crash is foreseen this far ahead, which leaves time to stop or turn.
const (
	warningSeconds = 1.4
	warningSteps   = 14
)

// foreseeCrash follows a boat that keeps its heading and its stroke, and returns
// where it would strike hard enough to be holed.
func (s *scene) foreseeCrash(boat *sim.Boat) (impact physics.Vec, crashes bool) {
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

// hazards yields the obstacles that a boat can crash on.
func (s *scene) hazards(yield func(sim.Circle) bool) {
	for obstacle := range s.view.Obstacles() {
		harmless := obstacle.Kind == sim.ShipObstacle || obstacle.Kind == sim.RaftObstacle
		if !harmless && !yield(obstacle.Circle) {
			return
		}
	}
}
