package input

import (
	"fmt"

	"github.com/castaways/castaways/sim"
)

// Key names a key, such as "w" or "up". Names are only ever compared.
type Key string

// Action is what one of a player's four keys does.
type Action int

// The four actions.
const (
	Ahead Action = iota
	Astern
	Port
	Starboard
	actions
)

func (a Action) String() string { return [actions]string{"ahead", "astern", "port", "starboard"}[a] }

// Bindings holds the key of each action, for each player.
type Bindings [2][actions]Key

// DefaultBindings returns W S A D for the first player and the arrows for the second.
func DefaultBindings() Bindings {
	return Bindings{
		sim.Player1: {Ahead: "w", Astern: "s", Port: "a", Starboard: "d"},
		sim.Player2: {Ahead: "up", Astern: "down", Port: "left", Starboard: "right"},
	}
}

// Find returns whose key this is, and what it does.
func (b *Bindings) Find(key Key) (player sim.Player, action Action, ok bool) {
	for player, keys := range b {
		for action, bound := range keys {
			if bound == key {
				return sim.Player(player), Action(action), true
			}
		}
	}
	return 0, 0, false
}

// Bind gives an action a new key, unless that key already does something else.
func (b *Bindings) Bind(player sim.Player, action Action, key Key) error {
	if owner, use, taken := b.Find(key); taken && (owner != player || use != action) {
		return fmt.Errorf("%q is already player %d's %s key", key, owner.Number(), use)
	}
	b[player][action] = key
	return nil
}
