// Package markov is the chain that steers a drifting passenger: of eight
// directions it keeps the current one 65% of the time, and takes each of the
// other seven 5% of the time.
package markov

import "math"

// The chain is a die with twenty faces. Seven are turns, and the rest keep.
const faces = 20

// The chance of each outcome of Next.
const (
	TurnChance = 1.0 / faces                   // for each other direction
	KeepChance = 1 - (Directions-1)*TurnChance // 65%
)

// Next returns the direction that follows current, given a draw that is
// uniform in [0, 1). Taking the draw leaves the source of chance to the caller.
func Next(current Direction, draw float64) Direction {
	if eighths := int(draw*faces) + 1; eighths < Directions {
		return current.Turned(eighths)
	}
	return current
}

// Direction is one of the eight points of the compass, clockwise from north.
type Direction uint8

// The eight directions, and how many there are.
const (
	North Direction = iota
	NorthEast
	East
	SouthEast
	South
	SouthWest
	West
	NorthWest
	Directions = 8
)

func (d Direction) String() string {
	return [Directions]string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[d]
}

// Turned returns the direction some eighths of a turn clockwise from d, or
// anticlockwise if eighths is negative.
func (d Direction) Turned(eighths int) Direction {
	return (d + Direction(eighths)) % Directions
}

// Unit returns the vector of length 1 along d, with x east and y south.
func (d Direction) Unit() (x, y float64) {
	const diagonal = math.Sqrt2 / 2
	east := [Directions]float64{0, diagonal, 1, diagonal, 0, -diagonal, -1, -diagonal}
	return east[d], east[d.Turned(-2)]
}

// Nearest returns the direction closest to a vector with x east and y south.
// The zero vector counts as north.
func Nearest(x, y float64) Direction {
	const tan22 = math.Sqrt2 - 1 // the slope halfway between two directions
	switch across, down := math.Abs(x), math.Abs(y); {
	case across <= tan22*down:
		return pick(y > 0, South, North)
	case down <= tan22*across:
		return pick(x > 0, East, West)
	case y > 0:
		return pick(x > 0, SouthEast, SouthWest)
	default:
		return pick(x > 0, NorthEast, NorthWest)
	}
}

func pick(condition bool, yes, no Direction) Direction {
	if condition {
		return yes
	}
	return no
}
