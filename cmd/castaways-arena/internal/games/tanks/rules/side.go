package rules

import "github.com/castaways/castaways/cmd/castaways-arena/internal/board"

// Side is a direction as a tank sees it, relative to where it faces.
type Side string

// The sides of a tank.
const (
	Forward  Side = "forward"
	Right    Side = "right"
	Backward Side = "backward"
	Left     Side = "left"
)

// SideOf returns the side on which a tank with that facing has a compass direction.
func SideOf(facing, d board.Direction) Side {
	return [...]Side{Forward, Right, Backward, Left}[(4+d-facing)%4]
}

// From returns the compass direction of this side of a tank with that facing.
func (s Side) From(facing board.Direction) board.Direction {
	switch s {
	case Right:
		return facing.Right()
	case Backward:
		return facing.Opposite()
	case Left:
		return facing.Left()
	default:
		return facing
	}
}

// Sides is a yes or no for each side of a tank.
type Sides struct {
	Forward  bool `json:"forward"`
	Backward bool `json:"backward"`
	Left     bool `json:"left"`
	Right    bool `json:"right"`
}

// Has reports whether a side is marked.
func (s Sides) Has(side Side) bool { return *s.at(side) }

// Any reports whether at least one side is marked.
func (s Sides) Any() bool { return s != Sides{} }

func (s *Sides) mark(side Side) { *s.at(side) = true }

func (s *Sides) at(side Side) *bool {
	switch side {
	case Right:
		return &s.Right
	case Backward:
		return &s.Backward
	case Left:
		return &s.Left
	default:
		return &s.Forward
	}
}
