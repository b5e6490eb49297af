package play

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/screen"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

const (
	keyGlow = 200 * time.Millisecond

	// lingerTime is how long hands must be off the steering keys before one of them answers a screen.
	lingerTime = 1200 * time.Millisecond
)

// Deck is one keyboard, and the boats that it steers. It belongs to its screen
// loop, but a round may ask for its commands from another goroutine.
type Deck struct {
	boats    []sim.Player
	layout   input.Layout // by boat; someone alone also has the keys in the other places
	keyMode  input.Mode   // as the terminal and the preferences allow
	glow     ui.Glow
	lastUsed time.Time

	mutex    sync.Mutex
	keyboard *input.Keyboard
}

// Hand says which of the stored players' controls steer a boat.
type Hand struct{ Boat, Keys sim.Player }

// newDeck returns a keyboard with the oars at rest. Keys that do nothing in the mode are not bound.
func newDeck(stored input.Layout, mode sim.Mode, hands ...Hand) *Deck {
	d := new(Deck)
	for _, hand := range hands {
		d.boats = append(d.boats, hand.Boat)
		d.layout[hand.Boat] = stored[hand.Keys]
	}
	if len(hands) == 1 {
		for _, keys := range []sim.Player{sim.Player1, sim.Player2} {
			if keys != hands[0].Keys {
				d.layout[slices.Index(d.layout[:], input.Controls{})] = stored[keys]
			}
		}
	}
	if !mode.HasSprint() && mode != sim.Survival {
		for boat := range d.layout {
			d.layout[boat].Keys[input.Special] = ""
		}
	}
	d.keyboard = input.ForLayout(d.layout)
	if len(hands) == 1 {
		d.keyboard.Solo(hands[0].Boat)
	}
	return d
}

// spareControls returns the other keys that somebody alone may use.
func (d *Deck) spareControls() input.Controls {
	if d.boats[0] == sim.Player1 {
		return d.layout[sim.Player2]
	}
	return d.layout[sim.Player1]
}

// tune sets the key mode, as the terminal and the preferences allow.
func (d *Deck) tune(mode input.Mode) {
	if mode == d.keyMode {
		return
	}
	d.keyMode = mode
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if mode == input.Hold {
		d.keyboard.TryHold()
	} else {
		d.keyboard.SetMode(mode)
	}
}

// Handle steers by an event, and reports whether it was the press of a steering key.
func (d *Deck) Handle(loop *screen.Loop, event terminal.Event) (steered bool) {
	if steered = d.steer(loop, event); steered {
		d.lastUsed = loop.Now()
	}
	return steered
}

// steer is Handle for a key that is not to count as lingering afterwards.
func (d *Deck) steer(loop *screen.Loop, event terminal.Event) (steered bool) {
	d.glow.Note(loop, event, keyGlow)
	d.mutex.Lock()
	defer d.mutex.Unlock()
	switch key := input.Key(event.Key); {
	case event.Kind == terminal.FocusLost, event.Kind == terminal.Resumed:
		d.keyboard.LetGo()
	case event.Kind == terminal.KeyReleased:
		d.keyboard.Release(key)
	case event.Typed() != "":
		return d.keyboard.Press(key, loop.Now())
	}
	return false
}

// lingers reports whether an event comes from a hand that has not yet stopped
// steering. Such a key must not answer a screen that has just appeared.
func (d *Deck) lingers(event terminal.Event, now time.Time) bool {
	if !d.steers(event.Typed()) || now.Sub(d.lastUsed) >= lingerTime {
		return false
	}
	d.lastUsed = now
	return true
}

// FreeKey returns the first of some letters that steers no boat, or failing that a digit.
func (d *Deck) FreeKey(letters string) terminal.Key {
	candidates := strings.Split(letters+"1234567890=/;[]", "")
	free := slices.IndexFunc(candidates, func(key string) bool { return !d.steers(terminal.Key(key)) })
	return terminal.Key(candidates[max(free, 0)])
}

// QuitKey returns the key that leaves a round. It is Q, unless that steers:
// one player's pause must not turn another's next tap into the end.
func (d *Deck) QuitKey() terminal.Key { return d.FreeKey("qxnmkjh") }

func (d *Deck) steers(key terminal.Key) bool {
	_, _, bound := d.layout.Find(input.Key(key))
	return bound
}

// holdsOars reports whether a key rows for as long as it is down.
func (d *Deck) holdsOars(key terminal.Key) bool {
	_, action, bound := d.layout.Find(input.Key(key))
	return bound && d.mode() == input.Hold && (action == input.Ahead || action == input.Astern)
}

func (d *Deck) mode() input.Mode {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.keyboard.Mode()
}

func (d *Deck) command(boat sim.Player, view *sim.View) sim.Command {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.keyboard.Command(boat, view.Boats[boat])
}
