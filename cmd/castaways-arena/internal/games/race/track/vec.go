package track

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
)

// Vec is a cell, a velocity in cells a move, or an acceleration. X grows to the
// right and Y upwards. In text and JSON it is [x,y].
type Vec struct{ X, Y int }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Within reports whether both components lie between -reach and reach.
func (v Vec) Within(reach int) bool {
	return -reach <= v.X && v.X <= reach && -reach <= v.Y && v.Y <= reach
}

// Size returns the larger component, without its sign.
func (v Vec) Size() int { return max(v.X, -v.X, v.Y, -v.Y) }

func (v Vec) String() string { return fmt.Sprintf("[%d,%d]", v.X, v.Y) }

// MarshalJSON returns [x,y].
func (v Vec) MarshalJSON() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalJSON reads exactly two whole numbers.
func (v *Vec) UnmarshalJSON(text []byte) error {
	var pair []*int // pointers, as a null would pass for 0
	if json.Unmarshal(text, &pair) != nil || len(pair) != 2 || pair[0] == nil || pair[1] == nil {
		return errors.New("a position or an acceleration is a list of two whole numbers " +
			"with no decimal point, such as [1,-1]")
	}
	*v = Vec{*pair[0], *pair[1]}
	return nil
}

// Steps returns the nine vectors whose components are -1, 0 or 1: the legal
// accelerations, and also the ways from a cell to itself and its neighbours.
func Steps() [9]Vec {
	return [9]Vec{{-1, 1}, {0, 1}, {1, 1}, {-1, 0}, {0, 0}, {1, 0}, {-1, -1}, {0, -1}, {1, -1}}
}

// Box is a rectangle of vectors that includes both its corners.
type Box struct{ Min, Max Vec }

// Width returns the number of columns.
func (b Box) Width() int { return b.Max.X - b.Min.X + 1 }

// Height returns the number of rows.
func (b Box) Height() int { return b.Max.Y - b.Min.Y + 1 }

// All yields every vector in the box, row by row.
func (b Box) All() iter.Seq[Vec] {
	return func(yield func(Vec) bool) {
		for y := b.Min.Y; y <= b.Max.Y; y++ {
			for x := b.Min.X; x <= b.Max.X; x++ {
				if !yield(Vec{x, y}) {
					return
				}
			}
		}
	}
}

func (b Box) area() int { return b.Width() * b.Height() }

// index returns the place of v among All.
func (b Box) index(v Vec) (i int, inside bool) {
	inside = b.Min.X <= v.X && v.X <= b.Max.X && b.Min.Y <= v.Y && v.Y <= b.Max.Y
	return (v.Y-b.Min.Y)*b.Width() + v.X - b.Min.X, inside
}

// with returns the smallest box that holds both b and v.
func (b Box) with(v Vec) Box {
	return Box{Vec{min(b.Min.X, v.X), min(b.Min.Y, v.Y)}, Vec{max(b.Max.X, v.X), max(b.Max.Y, v.Y)}}
}

// Quadrant is a quarter of the plane, counted anticlockwise from 0 at the top
// right. Each holds the half-axis by which a car enters it.
type Quadrant int

// Quadrants is how many there are, and so how many make a lap.
const Quadrants = 4

// Quadrant returns the quarter that holds a cell other than the origin.
func (v Vec) Quadrant() Quadrant {
	switch {
	case v.X > 0 && v.Y >= 0:
		return 0
	case v.X <= 0 && v.Y > 0:
		return 1
	case v.X < 0 && v.Y <= 0:
		return 2
	default:
		return 3
	}
}

// Depth returns how far a cell lies past the half-axis that opens its quadrant,
// measured square to that axis.
func (v Vec) Depth() int {
	return [Quadrants]int{v.Y, -v.X, -v.Y, v.X}[v.Quadrant()]
}

// Opposite is the Progress of a jump across the infield, which no track may allow.
const Opposite = 2

// Progress returns the quadrants gained by a move: 1 anticlockwise, -1
// clockwise, 0, or Opposite.
func Progress(from, to Vec) int {
	return int(to.Quadrant()-from.Quadrant()+Quadrants+1)%Quadrants - 1
}
