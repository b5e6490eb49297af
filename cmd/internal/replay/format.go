// Package replay records rounds of the rescue game and plays them again.
//
// A recording tells the round twice. The seed, the rules and the commands give
// it back bit for bit, for as long as the simulation stays the same. A coarse
// track of where everybody was shows whether it has, and is played if not.
package replay

import (
	"cmp"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// Game is the rescue game's name in a recording's header.
const Game = "rescue"

const (
	ticksPerSample = sim.TicksPerSecond / 5
	stepsPerUnit   = 16 // the track's precision
)

// The types below are the file format, which docs/replays.md describes. They
// repeat sim's types so that those may change, and stored rounds still open.

// setup is what never changes in a round.
type setup struct {
	Rules map[string]float64 `json:"rules"` // by key, so that releases may add and drop rules
	Ship  circle             `json:"ship"`
	Reefs []circle           `json:"reefs"`
}

type circle struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Radius float64 `json:"radius"`
}

// sample is one point of the track, and what led to it from the one before.
type sample struct {
	Tick       sim.Tick `json:"tick"`
	Commands   []string `json:"commands,omitempty"` // for each boat, a digit a tick
	Passengers crowd    `json:"passengers"`
	Boats      []boat   `json:"boats,omitempty"`
	Events     []event  `json:"events,omitempty"`
	Checksum   uint32   `json:"checksum"` // of the positions and velocities before rounding
}

// crowd holds the passengers column by column, which packs far better.
type crowd struct {
	IDs     []sim.PassengerID `json:"id"`
	Builds  []int8            `json:"build"`
	X       []coarse          `json:"x"`
	Y       []coarse          `json:"y"`
	Spilled []sim.PassengerID `json:"spilled,omitempty"`
}

type boat struct {
	X         coarse      `json:"x"`
	Y         coarse      `json:"y"`
	VX        coarse      `json:"vx"`
	VY        coarse      `json:"vy"`
	Heading   sim.Heading `json:"heading"`
	Oars      sim.Oars    `json:"oars"`
	State     string      `json:"state"`
	Safe      bool        `json:"safe,omitempty"`
	Hull      int         `json:"hull"`
	Aboard    int         `json:"aboard"`
	Delivered int         `json:"delivered"`
	Score     int         `json:"score"`
}

type event struct {
	Kind   string   `json:"kind"`
	Tick   sim.Tick `json:"tick"`
	Player int      `json:"player"` // 1 or 2
	X      coarse   `json:"x"`
	Y      coarse   `json:"y"`
	People int      `json:"people"`
	Points int      `json:"points"`
}

// coarse is a length or a speed in whole steps of the track's precision.
type coarse int32

func coarsen(v physics.Vec) (x, y coarse) {
	return coarse(math.Round(v.X * stepsPerUnit)), coarse(math.Round(v.Y * stepsPerUnit))
}

func vec(x, y coarse) physics.Vec {
	return physics.Vec{X: float64(x) / stepsPerUnit, Y: float64(y) / stepsPerUnit}
}

// commandDigit writes a command as the key that points its way on a numeric
// keypad: 5 does nothing, 8 rows ahead, 7 rows ahead and turns to port.
func commandDigit(c sim.Command) byte {
	return byte('5' + 3*cmp.Compare(c.Oars, sim.Rest) + cmp.Compare(c.Turn, sim.Straight))
}

func digitCommand(digit byte) sim.Command {
	key := int8(digit - '1')
	return sim.Command{Oars: sim.Oars(key/3 - 1), Turn: sim.Turn(key%3 - 1)}
}
