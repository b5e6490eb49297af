package rules

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// Command is all that one tank does in one turn. The zero Command waits, and
// leaves the radar and the shields as they are.
type Command struct {
	Move       Side  `json:"move,omitempty"`   // dropped if given with Rotate
	Rotate     Side  `json:"rotate,omitempty"` // Left or Right
	Fire       bool  `json:"fire,omitempty"`
	Radar      *bool `json:"radar,omitempty"`
	RadarPower *int  `json:"radar-power,omitempty"` // cells, up to MaxRadarPower
	Shields    *bool `json:"shields,omitempty"`

	Doing string `json:"doing,omitempty"` // for spectators; no other tank learns it
}

// Canonical leaves out what has no effect on the match.
func (c Command) Canonical() Command {
	if c.Rotate != "" {
		c.Move = ""
	}
	c.Doing = ""
	return c
}

// Validate says what is wrong with a command that no tank could ever carry out.
// One that merely fails, like a shot with no missile left, is valid.
func (c Command) Validate(variant Variant) error {
	switch {
	case !slices.Contains([]Side{"", Forward, Backward, Left, Right}, c.Move):
		return fmt.Errorf(`"move" is %.20q, not "forward", "backward", "left" or "right"`, c.Move)
	case !slices.Contains([]Side{"", Left, Right}, c.Rotate):
		return fmt.Errorf(`"rotate" is %.20q, not "left" or "right"`, c.Rotate)
	case c.RadarPower != nil && (*c.RadarPower < variant.minRadarPower || *c.RadarPower > MaxRadarPower):
		return fmt.Errorf(`"radar-power" is %d, not from %d to %d`, *c.RadarPower, variant.minRadarPower, MaxRadarPower)
	}
	return nil
}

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
