package rules

import "github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"

// Status is how a car stands in the race.
type Status string

// A car waits, races, and then finishes or retires in one of three ways. One
// that runs out of moves is left racing.
const (
	Waiting   Status = "waiting" // to be placed on the line
	Racing    Status = "racing"
	Finished  Status = "finished"
	Crashed   Status = "crashed"   // severe damage
	Collided  Status = "collided"  // drove into the other car
	Forfeited Status = "forfeited" // its player was late, broke or made an illegal move
)

// Levels of damage.
const (
	LightDamage  = 1
	SevereDamage = 2
)

// Car is all there is to know of one car. Until it is placed, and again once it
// retires, it is in the pits: at rest on the origin, which is never road.
type Car struct {
	Status       Status    `json:"status"`
	Position     track.Vec `json:"position"`
	Velocity     track.Vec `json:"velocity"`
	Quadrants    int       `json:"quadrants"` // entered anticlockwise, less those entered clockwise
	Damage       int       `json:"damage"`
	Moves        int       `json:"moves"`        // legal accelerations so far
	Start        track.Vec `json:"start"`        // where it was placed
	Acceleration track.Vec `json:"acceleration"` // the last of Moves
}

// OnTrack reports whether the car holds a cell.
func (c Car) OnTrack() bool { return c.Status == Racing || c.Status == Finished }

// Target returns the cell that an acceleration aims the car at.
func (c Car) Target(acceleration track.Vec) track.Vec {
	return c.Position.Add(c.Velocity).Add(acceleration)
}

// Placed returns a car at rest on a cell of the line.
func Placed(start track.Vec) Car {
	return Car{Status: Racing, Position: start, Start: start}
}

// After returns the car after one legal acceleration.
func (c Car) After(acceleration track.Vec, t *track.Track, rival Car) Car {
	target := c.Target(acceleration)
	c.Moves++
	c.Acceleration = acceleration

	switch surface := t.Surface(target); {
	case surface == track.Verge && c.Damage == 0:
		c.Damage, c.Velocity = LightDamage, track.Vec{}
		return c
	case surface != track.Road:
		return c.retired(Crashed)
	case target == rival.Position:
		return c.retired(Collided)
	}

	c.Quadrants += track.Progress(c.Position, target)
	c.Position, c.Velocity = target, target.Sub(c.Position)
	if c.Quadrants == track.Quadrants {
		c.Status = Finished
	}
	return c
}

func (c Car) retired(how Status) Car {
	c.Status, c.Damage = how, SevereDamage
	c.Position, c.Velocity = track.Vec{}, track.Vec{}
	return c
}
