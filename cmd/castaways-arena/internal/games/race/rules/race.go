// Package rules is the vector race itself: two cars, one anticlockwise lap,
// and a move that changes each component of a car's velocity by at most one.
package rules

import (
	"cmp"
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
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
	You   Car `json:"you"`
	Rival Car `json:"rival"`
}

// New returns a race with both cars waiting.
func New(t *track.Track) Race {
	return Race{t, [Seats]Car{{Status: Waiting}, {Status: Waiting}}}
}

// View returns the cars as one seat sees them.
func (r *Race) View(seat game.Seat) View {
	return View{You: r.Cars[seat], Rival: r.Cars[1-seat]}
}

// Turn returns who is to play, or false once the race is over. Seat 0 is placed
// first and moves second, so it always has the last word.
func (r *Race) Turn() (seat game.Seat, ok bool) {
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
func (r *Race) Play(seat game.Seat, move track.Vec) error {
	switch view := r.View(seat); {
	case view.You.Status != Waiting && !move.Within(1):
		return fmt.Errorf("%v is not an acceleration: each component must be -1, 0 or 1", move)
	case view.You.Status != Waiting:
		r.Cars[seat] = view.You.After(move, r.Track, view.Rival)
	case !r.Track.OnLine(move):
		return fmt.Errorf("the first move is a cell of the line, such as %v, and %v is not one", r.Track.Line[0], move)
	case move == view.Rival.Position:
		return fmt.Errorf("the other car already stands on %v", move)
	default:
		r.Cars[seat] = Placed(move)
	}
	return nil
}

// Forfeit sends a seat's car to the pits.
func (r *Race) Forfeit(seat game.Seat) { r.Cars[seat] = r.Cars[seat].retired(Forfeited) }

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
	case v.Rival.Status == Finished:
		return "beaten to the line"
	default:
		return "out of moves"
	}
}

// Account says how far You came, and what decided the race.
func (v View) Account() string {
	you, rival := v.You, v.Rival
	distance := fmt.Sprintf("moves %d, quadrants %d of %d", you.Moves, you.Quadrants, track.Quadrants)
	switch {
	case you.Status != Finished:
		return distance + "; a car that does not finish gets no points"
	case rival.Status != Finished:
		return distance + "; the only car to finish"
	case you.Damage != rival.Damage:
		return fmt.Sprintf("%s; both finished, so damage decides: %d against %d", distance, you.Damage, rival.Damage)
	}
	return fmt.Sprintf("%s; both finished with equal damage, so cells past the line decide: %d against %d",
		distance, you.Position.Depth(), rival.Position.Depth())
}
