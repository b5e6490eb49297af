// Package input turns two people's keys into their boats' commands.
//
// Most terminals report no key release, and repeat only the key that was
// pressed last: while one player holds a key, any key of the other silences it.
// So there the oars [Latch]. Where releases are reported, players [Hold] keys.
// In neither mode does a key of one player affect the other's boat.
//
// The package has no clock and knows no terminal. Report keys as they come, and
// ask for each player's command once a tick.
package input

import (
	"time"

	"github.com/castaways/castaways/sim"
)

// Mode is how keys row.
type Mode int

const (
	// Latch moves the oars one notch a press, and leaves them there.
	Latch Mode = iota
	// Hold rows and turns for as long as a key is down.
	Hold
)

func (m Mode) String() string { return [...]string{"latch", "hold"}[m] }

// Keyboard is what both players are asking of their boats.
type Keyboard struct {
	bindings Bindings
	mode     Mode
	steers   [2]sim.Player // whose boat each player's keys steer
	helms    [2]helm
}

// New returns a keyboard in Latch mode, with the oars at rest.
func New(bindings Bindings) *Keyboard {
	return &Keyboard{bindings: bindings, steers: [2]sim.Player{sim.Player1, sim.Player2}}
}

// Solo gives one player both sets of keys.
func (k *Keyboard) Solo(player sim.Player) { k.steers = [2]sim.Player{player, player} }

// Mode returns the mode, which both players share.
func (k *Keyboard) Mode() Mode { return k.mode }

// SetMode changes the mode. A change lets go of all keys.
func (k *Keyboard) SetMode(mode Mode) {
	if mode != k.mode {
		k.mode = mode
		k.LetGo()
	}
}

// Press reports that a key went down or repeated, and returns whether it is bound.
func (k *Keyboard) Press(key Key, at time.Time) bool {
	player, action, bound := k.bindings.Find(key)
	if !bound {
		return false
	}
	if h := &k.helms[k.steers[player]]; k.mode == Hold {
		h.hold(action)
	} else {
		h.tap(action, at)
	}
	return true
}

// Release reports that a key came up, which matters only in Hold mode.
func (k *Keyboard) Release(key Key) {
	if player, action, bound := k.bindings.Find(key); bound && k.mode == Hold {
		k.helms[k.steers[player]].release(action)
	}
}

// LetGo rests all oars and forgets all keys, as when the window loses focus.
func (k *Keyboard) LetGo() { k.helms = [2]helm{} }

// Command returns a player's order for the next tick, given the boat as it is
// now. Call it once a tick: it spends the turns that were tapped.
func (k *Keyboard) Command(player sim.Player, boat sim.Boat) sim.Command {
	h := &k.helms[player]
	if boat.State == sim.Sunk {
		// A new boat must not row off by itself, but keys still down stay down.
		*h = helm{down: h.down}
		return sim.Command{}
	}
	if k.mode == Hold {
		h.obeyHeldKeys()
	}
	return h.command(boat.CanTurn)
}
