// Package board is what the games played on square cells share: positions,
// the four compass directions, and maps drawn as plain text.
package board

import (
	"fmt"
	"iter"
)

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

// Arrows returns an arrow that points in the direction, and its stand-in in ASCII.
func (d Direction) Arrows() (unicode, ascii string) {
	return [...]string{"↑", "→", "↓", "←"}[d], [...]string{"^", ">", "v", "<"}[d]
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

// MaxSide is the most cells along the side of a board that Reach can search.
const MaxSide = 64

// Path is a shortest way to a cell.
type Path struct {
	End   Pos
	Steps int
	Start int // the index of the start that it leads from
}

// Reach searches breadth first. It yields a path to each open cell that can be
// reached from an open start, shortest first; of equal paths, an earlier
// start's wins. Open cells must have X and Y from 0 to MaxSide-1.
func Reach(open func(Pos) bool, starts ...Pos) iter.Seq[Path] {
	return func(yield func(Path) bool) {
		var reached [MaxSide][MaxSide]bool
		queue := make([]Path, 0, 4*MaxSide)
		add := func(p Path) {
			if open(p.End) && !reached[p.End.Y][p.End.X] {
				reached[p.End.Y][p.End.X] = true
				queue = append(queue, p)
			}
		}
		for i, start := range starts {
			add(Path{End: start, Start: i})
		}
		for i := 0; i < len(queue) && yield(queue[i]); i++ {
			for _, d := range Directions() {
				add(Path{queue[i].End.Step(d), queue[i].Steps + 1, queue[i].Start})
			}
		}
	}
}
