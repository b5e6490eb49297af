package rules

import (
	"fmt"
	"slices"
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
