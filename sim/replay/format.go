// Package replay records rounds of the rescue game and plays them again.
//
// A replay tells the round twice. The setup and the commands give it back
// bit for bit, for as long as the simulation stays the same. A coarse track of
// where everybody was shows whether it has, and is played if not.
//
// [Record] writes a round, and [Load] reads one. Then [Replay.View] seeks to any
// tick, and [Replay.Views] plays the round exactly from its start.
package replay

import (
	"cmp"
	"fmt"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// Game is the rescue game's name in a replay's header.
const Game = "rescue"

const (
	// version is the one that is written. Version 1 is a subset: a calm sea, with two boats or none.
	version = 2

	usualBoats     = 2
	ticksPerSample = sim.TicksPerSecond / 5
	stepsPerUnit   = 16 // the track's precision
)

// The types here and in setup.go are the file format, which docs/formats.md
// describes. They repeat sim's types so that those may change, and stored rounds still open.

// sample is one point of the track, and what led to it from the one before.
type sample struct {
	Tick       sim.Tick  `json:"tick"`
	Commands   []string  `json:"commands,omitempty"` // for each boat, a character a tick
	Passengers crowd     `json:"passengers"`
	Boats      []boat    `json:"boats,omitempty"`
	Events     []event   `json:"events,omitempty"`
	Sea        *sea      `json:"sea,omitempty"`
	Forfeits   []forfeit `json:"forfeits,omitempty"`
	Checksum   uint32    `json:"checksum"` // of the positions and velocities before rounding
}

// crowd holds the passengers column by column, which packs far better.
type crowd struct {
	IDs     []sim.PassengerID `json:"id"`
	Builds  []int8            `json:"build"`
	X       []coarse          `json:"x"`
	Y       []coarse          `json:"y"`
	Spilled []sim.PassengerID `json:"spilled,omitempty"`
}

// motion is a position and a velocity.
type motion struct {
	X  coarse `json:"x"`
	Y  coarse `json:"y"`
	VX coarse `json:"vx"`
	VY coarse `json:"vy"`
}

type boat struct {
	motion
	Heading   sim.Heading `json:"heading"`
	Oars      sim.Oars    `json:"oars"`
	State     string      `json:"state"`
	Safe      bool        `json:"safe,omitempty"`
	Hull      int         `json:"hull"`
	Aboard    int         `json:"aboard"`
	Delivered int         `json:"delivered"`
	Score     int         `json:"score"`
	modeState
}

// modeState is what the modes add to a boat.
type modeState struct {
	ChargePercent uint8 `json:"charge,omitempty"`
	Sprinting     bool  `json:"sprinting,omitempty"`
	Anchored      bool  `json:"anchored,omitempty"`
	Captain       bool  `json:"captain,omitempty"`
	Lives         uint8 `json:"lives,omitempty"`
	Out           bool  `json:"out,omitempty"`
}

type event struct {
	Kind   string   `json:"kind"`
	Tick   sim.Tick `json:"tick"`
	Player int      `json:"player"` // from 1
	X      coarse   `json:"x"`
	Y      coarse   `json:"y"`
	People int      `json:"people"`
	Points int      `json:"points"`
	By     int      `json:"by,omitempty"` // who rammed, if there are more than two boats
}

// sea is what the modes and the charts add to a sample.
type sea struct {
	Happenings []happening       `json:"happenings,omitempty"`
	Icebergs   []motion          `json:"icebergs,omitempty"`
	Rafts      []raft            `json:"rafts,omitempty"`
	Captains   []sim.PassengerID `json:"captains,omitempty"`
	Current    [2]coarse         `json:"current,omitzero"`
	Ship       motion            `json:"ship,omitzero"` // once it has moved
	EndedEarly bool              `json:"ended_early,omitempty"`
}

type raft struct {
	X      coarse `json:"x"`
	Y      coarse `json:"y"`
	People uint8  `json:"people"`
}

type forfeit struct {
	Tick   sim.Tick `json:"tick"`
	Player int      `json:"player"` // from 1
	Reason string   `json:"reason"`
}

// coarse is a length or a speed in whole steps of the track's precision.
type coarse int32

func coarsen(v physics.Vec) (x, y coarse) {
	return coarse(math.Round(v.X * stepsPerUnit)), coarse(math.Round(v.Y * stepsPerUnit))
}

func vec(x, y coarse) physics.Vec {
	return physics.Vec{X: float64(float64(x) / stepsPerUnit), Y: float64(float64(y) / stepsPerUnit)}
}

func motionOf(position, velocity physics.Vec) (m motion) {
	m.X, m.Y = coarsen(position)
	m.VX, m.VY = coarsen(velocity)
	return m
}

func (m motion) position() physics.Vec { return vec(m.X, m.Y) }
func (m motion) velocity() physics.Vec { return vec(m.VX, m.VY) }

// A command is the key that points its way on a numeric keypad: 5 does nothing,
// 8 rows ahead, 7 rows ahead and turns left. With the fifth key, it is a letter.
const (
	commandCharacters = "123456789abcdefghi"
	keypadKeys        = 9
)

func commandCharacter(c sim.Command) byte {
	row, column := cmp.Compare(c.Oars, sim.Rest)+1, cmp.Compare(c.Turn, sim.Straight)+1
	key := 3*row + column
	if c.Action {
		key += keypadKeys
	}
	return commandCharacters[key]
}

func characterCommand(character byte) sim.Command {
	key, action := int8(character-'1'), character >= 'a'
	if action {
		key = int8(character - 'a')
	}
	return sim.Command{Oars: sim.Oars(key/3 - 1), Turn: sim.Turn(key%3 - 1), Action: action}
}

// What the names in a file stand for.
var (
	boatStates     = byName(sim.BoatStates())
	eventKinds     = byName(sim.EventKinds())
	happeningKinds = byName(sim.HappeningKinds())
)

func byName[T fmt.Stringer](values []T) map[string]T {
	named := make(map[string]T)
	for _, value := range values {
		named[value.String()] = value
	}
	return named
}

// timeOf writes a tick as the frames of a snapshot do, to a hundredth of a second.
func timeOf(tick sim.Tick) string {
	return fmt.Sprintf("t=%gs", float64(tick*100/sim.TicksPerSecond)/100)
}
