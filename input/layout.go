package input

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/sim"
)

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

// Layout holds the controls of everybody who may share a keyboard.
type Layout [sim.MaxBoats]Controls

// DefaultLayout returns W S A D with Space, the arrows with Enter, I K J L with U, and T G F H with Y.
// Every terminal sends these, and no Latin keyboard needs Shift for them.
func DefaultLayout() Layout {
	return Layout{
		{[actions]Key{"w", "s", "a", "d", "space"}, Turns},
		{[actions]Key{"up", "down", "left", "right", "enter"}, Turns},
		{[actions]Key{"i", "k", "j", "l", "u"}, Turns},
		{[actions]Key{"t", "g", "f", "h", "y"}, Turns},
	}
}

// Find returns whose key this is, and what it does.
func (l *Layout) Find(key Key) (player sim.Player, action Action, ok bool) {
	for player := range l {
		if action := slices.Index(l[player].Keys[:], key); action >= 0 && key != "" {
			return sim.Player(player), Action(action), true
		}
	}
	return 0, 0, false
}

// Bind gives an action a new key, unless that key already does something else.
func (l *Layout) Bind(player sim.Player, action Action, key Key) error {
	if owner, use, taken := l.Find(key); taken && (owner != player || use != action) {
		return fmt.Errorf("%q is already player %d's %s key", key, owner.Number(), use)
	}
	l[player].Keys[action] = key
	return nil
}

// Complete gives whatever is empty its default. Keys that are bound stay: an
// action whose default is taken gets a spare key instead.
func (l *Layout) Complete() {
	defaults := DefaultLayout()
	for player := range l {
		if l[player].Steering == "" {
			l[player].Steering = Turns
		}
		if l[player].Keys == [actions]Key{} {
			l.adoptCluster(sim.Player(player), defaults[player], defaults[0], defaults[1], numberPad())
		}
	}
	// Defaults go first, so that no spare key takes one.
	l.fill(func(player, action int) []Key { return []Key{defaults[player].Keys[action]} })
	l.fill(func(int, int) []Key {
		return []Key{"e", "m", "b", "c", "z", "n", "x", "1", "2", "3", "7", "9", "0", "8", "5", "4", "6", ",", ".", "-"}
	})
}

func numberPad() Controls { return Controls{Keys: [actions]Key{"8", "5", "4", "6"}} }

// adoptCluster gives a player the first four steering keys that are all free, as they lie well under one hand.
func (l *Layout) adoptCluster(player sim.Player, clusters ...Controls) {
	for _, cluster := range clusters {
		if keys := cluster.Keys[:steeringActions]; !slices.ContainsFunc(keys, l.taken) {
			copy(l[player].Keys[:], keys)
			return
		}
	}
}

// fill binds each unbound action to the first of its candidates that is free.
func (l *Layout) fill(candidates func(player, action int) []Key) {
	for player := range l {
		for action, key := range l[player].Keys {
			if free := slices.DeleteFunc(candidates(player, action), l.taken); key == "" && len(free) > 0 {
				l[player].Keys[action] = free[0]
			}
		}
	}
}

func (l *Layout) taken(key Key) bool {
	_, _, taken := l.Find(key)
	return taken
}
