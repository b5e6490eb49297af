package play

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

const (
	keyGlow = 200 * time.Millisecond

	// lingerTime is how long hands must be off the steering keys before one of them answers a screen.
	lingerTime = 1200 * time.Millisecond
)

// Keyboard is one terminal's keys, and the boats that they steer. It belongs to its screen
// loop, but a round may ask for its commands from another goroutine.
type Keyboard struct {
	boats    []sim.Player
	layout   input.Bindings // by boat; someone alone also has the keys in the other places
	keyMode  input.Rowing   // as the terminal and the preferences allow
	glow     ui.Glow
	lastUsed time.Time

	mutex sync.Mutex
	keys  *input.Keyboard
}

// Hand says which of the stored players' controls steer a boat.
type Hand struct{ Boat, Keys sim.Player }

// newKeyboard returns a keyboard with the oars at rest. Keys that do nothing in the mode are not bound.
func newKeyboard(stored input.Bindings, mode sim.Mode, hands ...Hand) *Keyboard {
	k := new(Keyboard)
	for _, hand := range hands {
		k.boats = append(k.boats, hand.Boat)
		k.layout[hand.Boat] = stored[hand.Keys]
	}
	if len(hands) == 1 {
		for _, keys := range []sim.Player{sim.Player1, sim.Player2} {
			if keys != hands[0].Keys {
				k.layout[slices.Index(k.layout[:], input.Controls{})] = stored[keys]
			}
		}
	}
	if mode.Traits().FifthKey != sim.Sprint && mode != sim.Survival {
		for boat := range k.layout {
			k.layout[boat].Keys[input.Special] = ""
		}
	}
	k.keys = input.New(k.layout)
	if len(hands) == 1 {
		k.keys.Solo(hands[0].Boat)
	}
	return k
}

// spareControls returns the other keys that somebody alone may use.
func (k *Keyboard) spareControls() input.Controls {
	if k.boats[0] == sim.Player1 {
		return k.layout[sim.Player2]
	}
	return k.layout[sim.Player1]
}

// tune sets the key mode, as the terminal and the preferences allow.
func (k *Keyboard) tune(mode input.Rowing) {
	if mode == k.keyMode {
		return
	}
	k.keyMode = mode
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if mode == input.Hold {
		k.keys.TryHold()
	} else {
		k.keys.SetRowing(mode)
	}
}

// Handle steers by an event, and reports whether it was the press of a steering key.
func (k *Keyboard) Handle(loop *screen.Loop, event terminal.Event) (steered bool) {
	if steered = k.steer(loop, event); steered {
		k.lastUsed = loop.Now()
	}
	return steered
}

// steer is Handle for a key that is not to count as lingering afterwards.
func (k *Keyboard) steer(loop *screen.Loop, event terminal.Event) (steered bool) {
	k.glow.Note(loop, event, keyGlow)
	k.mutex.Lock()
	defer k.mutex.Unlock()
	switch key := input.Key(event.Key); {
	case event.Kind == terminal.FocusLost, event.Kind == terminal.Resumed:
		k.keys.LetGo()
	case event.Kind == terminal.KeyReleased:
		k.keys.Release(key)
	case event.Typed() != "":
		return k.keys.Press(key, loop.Now())
	}
	return false
}

// lingers reports whether an event comes from a hand that has not yet stopped
// steering. Such a key must not answer a screen that has just appeared.
func (k *Keyboard) lingers(event terminal.Event, now time.Time) bool {
	if !k.steers(event.Typed()) || now.Sub(k.lastUsed) >= lingerTime {
		return false
	}
	k.lastUsed = now
	return true
}

// FreeKey returns the first of some letters that steers no boat, or failing that a digit.
func (k *Keyboard) FreeKey(letters string) terminal.Key {
	candidates := strings.Split(letters+"1234567890=/;[]", "")
	free := slices.IndexFunc(candidates, func(key string) bool { return !k.steers(terminal.Key(key)) })
	return terminal.Key(candidates[max(free, 0)])
}

// QuitKey returns the key that leaves a round. It is Q, unless that steers:
// one player's pause must not turn another's next tap into the end.
func (k *Keyboard) QuitKey() terminal.Key { return k.FreeKey("qxnmkjh") }

func (k *Keyboard) steers(key terminal.Key) bool {
	_, _, bound := k.layout.Find(input.Key(key))
	return bound
}

// holdsOars reports whether a key rows for as long as it is down.
func (k *Keyboard) holdsOars(key terminal.Key) bool {
	_, action, bound := k.layout.Find(input.Key(key))
	return bound && k.mode() == input.Hold && (action == input.Ahead || action == input.Astern)
}

func (k *Keyboard) mode() input.Rowing {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return k.keys.Rowing()
}

func (k *Keyboard) command(boat sim.Player, view *sim.View) sim.Command {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return k.keys.Command(boat, view.Boats[boat])
}
