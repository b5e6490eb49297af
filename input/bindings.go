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

// Steering is what a player's four steering keys mean. An unknown one counts as Turns.
type Steering string

// The ways to steer.
const (
	Turns   Steering = "turns"   // two keys row, and two turn the boat
	Compass Steering = "compass" // a key sets the course, and two together a diagonal
)

// Steerings lists the ways to steer, the default first.
func Steerings() []Steering { return []Steering{Turns, Compass} }

// Controls are one player's keys, indexed by Action, and way to steer.
type Controls struct {
	Keys     [actions]Key // an empty one is not bound
	Steering Steering
}

// Bindings holds the controls of everybody who may share a keyboard.
type Bindings [sim.MaxBoats]Controls

// DefaultBindings returns W S A D with Space, the arrows with Enter, I K J L with U, and T G F H with Y.
// Every terminal sends these, and no Latin keyboard needs Shift for them.
func DefaultBindings() Bindings {
	return Bindings{
		{[actions]Key{"w", "s", "a", "d", "space"}, Turns},
		{[actions]Key{"up", "down", "left", "right", "enter"}, Turns},
		{[actions]Key{"i", "k", "j", "l", "u"}, Turns},
		{[actions]Key{"t", "g", "f", "h", "y"}, Turns},
	}
}

// Find returns whose key this is, and what it does.
func (b *Bindings) Find(key Key) (player sim.Player, action Action, ok bool) {
	for player := range b {
		if action := slices.Index(b[player].Keys[:], key); action >= 0 && key != "" {
			return sim.Player(player), Action(action), true
		}
	}
	return 0, 0, false
}

// Bind gives an action a new key, unless that key already does something else.
func (b *Bindings) Bind(player sim.Player, action Action, key Key) error {
	if owner, use, taken := b.Find(key); taken && (owner != player || use != action) {
		return fmt.Errorf("%q is already player %d's %s key", key, owner.Number(), use)
	}
	b[player].Keys[action] = key
	return nil
}

// Complete gives whatever is empty its default. Keys that are bound stay: an
// action whose default is taken gets a spare key instead.
func (b *Bindings) Complete() {
	defaults := DefaultBindings()
	for player := range b {
		if b[player].Steering == "" {
			b[player].Steering = Turns
		}
		if b[player].Keys == [actions]Key{} {
			b.bindCluster(sim.Player(player), defaults[player], defaults[0], defaults[1], numberPad())
		}
	}
	// Defaults go first, so that no spare key takes one.
	b.fill(func(player, action int) []Key { return []Key{defaults[player].Keys[action]} })
	b.fill(func(int, int) []Key {
		return []Key{"e", "m", "b", "c", "z", "n", "x", "1", "2", "3", "7", "9", "0", "8", "5", "4", "6", ",", ".", "-"}
	})
}

func numberPad() Controls { return Controls{Keys: [actions]Key{"8", "5", "4", "6"}} }

// bindCluster gives a player the first cluster of four steering keys in which all are free.
func (b *Bindings) bindCluster(player sim.Player, clusters ...Controls) {
	for _, cluster := range clusters {
		if keys := cluster.Keys[:steeringActions]; !slices.ContainsFunc(keys, b.taken) {
			copy(b[player].Keys[:], keys)
			return
		}
	}
}

// fill binds each unbound action to the first of its candidates that is free.
func (b *Bindings) fill(candidates func(player, action int) []Key) {
	for player := range b {
		for action, key := range b[player].Keys {
			if free := slices.DeleteFunc(candidates(player, action), b.taken); key == "" && len(free) > 0 {
				b[player].Keys[action] = free[0]
			}
		}
	}
}

func (b *Bindings) taken(key Key) bool {
	_, _, taken := b.Find(key)
	return taken
}
