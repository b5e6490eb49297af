package input

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/sim"
)

// Key names a key, such as "w" or "up". Names are only ever compared.
type Key string

// Action is what one of a player's keys does.
type Action int

// The actions. To someone who steers by [Compass], the first four are north, south, west and east.
const (
	Ahead Action = iota
	Astern
	Port
	Starboard
	Special // the fifth key: a sprint, or the anchor
	actions

	steeringActions = Special
)

func (a Action) String() string {
	return [actions]string{"ahead", "astern", "port", "starboard", "action"}[a]
}

// Bindings holds the four steering keys of two players. A [Layout] holds more.
type Bindings [2][steeringActions]Key

// DefaultBindings returns W S A D for the first player and the arrows for the second.
func DefaultBindings() Bindings {
	return Bindings{
		sim.Player1: {Ahead: "w", Astern: "s", Port: "a", Starboard: "d"},
		sim.Player2: {Ahead: "up", Astern: "down", Port: "left", Starboard: "right"},
	}
}

// layout returns a layout with these keys and no others.
func (b *Bindings) layout() Layout {
	var layout Layout
	for player := range b {
		copy(layout[player].Keys[:], b[player][:])
	}
	return layout
}

// Find returns whose key this is, and what it does.
func (b *Bindings) Find(key Key) (player sim.Player, action Action, ok bool) {
	for player, keys := range b {
		if action := slices.Index(keys[:], key); action >= 0 {
			return sim.Player(player), Action(action), true
		}
	}
	return 0, 0, false
}

// Bind gives an action a new key, unless that key already does something else.
func (b *Bindings) Bind(player sim.Player, action Action, key Key) error {
	if int(player) >= len(b) || action >= steeringActions {
		return fmt.Errorf("bindings have no %s key for player %d: use a Layout", action, player.Number())
	}
	layout := b.layout()
	if err := layout.Bind(player, action, key); err != nil {
		return err
	}
	b[player][action] = key
	return nil
}
