// Package board is what the games played on square cells share: positions,
// the four compass directions, and maps drawn as plain text.
package board

import "fmt"

// Pos is a cell. X grows to the east and Y to the south, as on a screen.
type Pos struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Step returns the next cell in a direction.
func (p Pos) Step(d Direction) Pos {
	switch d {
	case North:
		p.Y--
	case East:
		p.X++
	case South:
		p.Y++
	case West:
		p.X--
	}
	return p
}

// Distance returns the Manhattan distance to q: the steps it takes with nothing in the way.
func (p Pos) Distance(q Pos) int {
	return max(p.X-q.X, q.X-p.X) + max(p.Y-q.Y, q.Y-p.Y)
}

// Direction is a point of the compass. In text and JSON it is its name in lower case.
type Direction uint8

// The directions, clockwise.
const (
	North Direction = iota
	East
	South
	West
)

// Directions returns all four, clockwise from north.
func Directions() [4]Direction { return [4]Direction{North, East, South, West} }

// Right returns the direction after a quarter turn clockwise.
func (d Direction) Right() Direction { return (d + 1) % 4 }

// Opposite returns the direction after a half turn.
func (d Direction) Opposite() Direction { return (d + 2) % 4 }

// Left returns the direction after a quarter turn anticlockwise.
func (d Direction) Left() Direction { return (d + 3) % 4 }

func (d Direction) String() string {
	return [...]string{"north", "east", "south", "west"}[d]
}

// MarshalText returns the direction's name.
func (d Direction) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a direction's name.
func (d *Direction) UnmarshalText(name []byte) error {
	for _, direction := range Directions() {
		if direction.String() == string(name) {
			*d = direction
			return nil
		}
	}
	return fmt.Errorf("%q is not north, east, south or west", name)
}
