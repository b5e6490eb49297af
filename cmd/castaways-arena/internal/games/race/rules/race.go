// Package rules is the vector race itself: two cars, one anticlockwise lap,
// and a move that changes each component of a car's velocity by at most one.
package rules

import (
	"cmp"
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

// Seats is the number of cars in a race.
const Seats = 2

// Race is a track and the cars on it. Whose turn it is follows from those.
type Race struct {
	Track *track.Track
	Cars  [Seats]Car
}

// View is what a player is told on its turn.
type View struct {
	You      Car `json:"you"`
	Opponent Car `json:"rival"`
}

// New returns a race with both cars waiting.
func New(t *track.Track) Race {
	return Race{t, [Seats]Car{{Status: Waiting}, {Status: Waiting}}}
}

// View returns the cars as one seat sees them.
func (r *Race) View(seat int) View {
	return View{You: r.Cars[seat], Opponent: r.Cars[1-seat]}
}

// Turn returns who is to play, or false once the race is over. Seat 0 is placed
// first and moves second, so it always has the last word.
func (r *Race) Turn() (seat int, ok bool) {
	trailer, leader := r.Cars[0], r.Cars[1]
	switch {
	case trailer.Status == Waiting:
		return 0, true
	case leader.Status == Waiting:
		return 1, true
	case trailer.Status == Finished:
		return 0, false
	case r.canMove(trailer) && trailer.Moves < leader.Moves:
		return 0, true
	case r.canMove(leader):
		return 1, true
	default:
		return 0, r.canMove(trailer) && leader.Status != Finished
	}
}

func (r *Race) canMove(car Car) bool { return car.Status == Racing && car.Moves < r.Track.Limit }

// Play takes a seat's move: a cell of the line at first, then accelerations.
// An illegal move changes nothing.
func (r *Race) Play(seat int, move track.Vec) error {
	switch view := r.View(seat); {
	case view.You.Status != Waiting && !move.Within(1):
		return fmt.Errorf("%v is not an acceleration: each component must be -1, 0 or 1", move)
	case view.You.Status != Waiting:
		r.Cars[seat] = view.You.After(move, r.Track, view.Opponent)
	case !r.Track.OnLine(move):
		return fmt.Errorf("the first move is a cell of the line, such as %v, and %v is not one", r.Track.Line[0], move)
	case move == view.Opponent.Position:
		return fmt.Errorf("the other car already stands on %v", move)
	default:
		r.Cars[seat] = Placed(move)
	}
	return nil
}

// Forfeit sends a seat's car to the pits.
func (r *Race) Forfeit(seat int) { r.Cars[seat] = r.Cars[seat].retired(Forfeited) }

// Beats reports whether the car wins against another, once the race is over:
// by finishing alone, or else with less damage, or else farther past the line.
func (c Car) Beats(other Car) bool {
	if c.Status != Finished || other.Status != Finished {
		return c.Status == Finished
	}
	return cmp.Or(other.Damage-c.Damage, c.Position.Depth()-other.Position.Depth()) > 0
}

// Summary says in a few words where the race has left You.
func (v View) Summary() string {
	switch you := v.You; {
	case you.Status == Finished && you.Damage > 0:
		return fmt.Sprintf("%d past the line, light damage", you.Position.Depth())
	case you.Status == Finished:
		return fmt.Sprintf("%d past the line", you.Position.Depth())
	case you.Status == Crashed:
		return "severe damage"
	case you.Status == Collided:
		return "drove into the other car"
	case you.Status != Racing:
		return string(you.Status)
	case v.Opponent.Status == Finished:
		return "beaten to the line"
	default:
		return "out of moves"
	}
}

// Account says how far You came, and what decided the race.
func (v View) Account() string {
	you, opponent := v.You, v.Opponent
	distance := fmt.Sprintf("moves %d, quadrants %d of %d", you.Moves, you.Quadrants, track.Quadrants)
	switch {
	case you.Status != Finished:
		return distance + "; a car that does not finish gets no points"
	case opponent.Status != Finished:
		return distance + "; the only car to finish"
	case you.Damage != opponent.Damage:
		return fmt.Sprintf("%s; both finished, so damage decides: %d against %d", distance, you.Damage, opponent.Damage)
	}
	return fmt.Sprintf("%s; both finished with equal damage, so cells past the line decide: %d against %d",
		distance, you.Position.Depth(), opponent.Position.Depth())
}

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
func (c Car) After(acceleration track.Vec, t *track.Track, opponent Car) Car {
	target := c.Target(acceleration)
	c.Moves++
	c.Acceleration = acceleration

	switch surface := t.Surface(target); {
	case surface == track.Verge && c.Damage == 0:
		c.Damage, c.Velocity = LightDamage, track.Vec{}
		return c
	case surface != track.Road:
		return c.retired(Crashed)
	case target == opponent.Position:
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
