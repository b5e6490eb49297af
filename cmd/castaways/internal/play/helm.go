package play

import (
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

const (
	keyGlow = 200 * time.Millisecond

	// lingerTime is how long hands must be off the steering keys before one of them answers a screen.
	lingerTime = 1200 * time.Millisecond
)

// Helm is one terminal's keyboard, and the boats that it steers. It belongs to its screen
// loop, but a round may ask for its commands from another goroutine.
type Helm struct {
	boats    []sim.Player
	bindings input.Bindings // by boat; someone alone also has the keys in the other places
	allowed  input.Rowing   // as the terminal and the preferences allow
	glow     ui.Glow
	lastUsed time.Time

	mutex sync.Mutex
	keys  *input.Keyboard
}

// newHelm returns a helm with the oars at rest. Keys that do nothing in the mode are not bound.
func newHelm(stored input.Bindings, mode sim.Mode, seats []match.Seat, boats []sim.Player) *Helm {
	h := &Helm{boats: boats}
	for _, boat := range boats {
		h.bindings[boat] = stored[seats[boat].Keys]
	}
	alone := len(boats) == 1
	for _, keys := range []sim.Player{sim.Player1, sim.Player2} {
		if alone && keys != seats[boats[0]].Keys {
			unused := slices.Index(h.bindings[:], input.Controls{})
			h.bindings[unused] = stored[keys]
		}
	}
	if mode.Traits().FifthKey == sim.NoFifthKey {
		for boat := range h.bindings {
			h.bindings[boat].Keys[input.Special] = ""
		}
	}
	h.bind()
	return h
}

// bind starts afresh with the bindings, and the oars at rest.
func (h *Helm) bind() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.keys, h.allowed = input.New(h.bindings), input.Latch
	if len(h.boats) == 1 {
		h.keys.Solo(h.boats[0])
	}
}

// setSteering gives all the helm's boats one way to steer.
func (h *Helm) setSteering(steering input.Steering) {
	for boat, controls := range h.bindings {
		if controls != (input.Controls{}) {
			h.bindings[boat].Steering = steering
		}
	}
	h.bind()
}

// steersByCompass reports whether all the helm's boats do.
func (h *Helm) steersByCompass() bool {
	return !slices.ContainsFunc(h.boats, func(boat sim.Player) bool {
		return h.bindings[boat].Steering != input.Compass
	})
}

// Join has a round take the commands for the helm's boats from it.
func (h *Helm) Join(joined *match.Round) {
	for _, boat := range h.boats {
		joined.SeatPerson(boat, round.PilotFunc(func(view *sim.View) sim.Command {
			h.mutex.Lock()
			defer h.mutex.Unlock()
			return h.keys.Command(boat, view.Boats[boat])
		}))
	}
}

// spareControls returns the other keys that somebody alone may use.
func (h *Helm) spareControls() input.Controls {
	if h.boats[0] == sim.Player1 {
		return h.bindings[sim.Player2]
	}
	return h.bindings[sim.Player1]
}

// tune sets whether keys are held or tapped to row.
func (h *Helm) tune(rowing input.Rowing) {
	if rowing == h.allowed {
		return
	}
	h.allowed = rowing
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if rowing == input.Hold {
		h.keys.TryHold()
	} else {
		h.keys.SetRowing(rowing)
	}
}

// Handle steers by an event, and reports whether it was the press of a steering key.
func (h *Helm) Handle(loop *screen.Loop, event terminal.Event) (steered bool) {
	if steered = h.steer(loop, event); steered {
		h.lastUsed = loop.Now()
	}
	return steered
}

// steer is Handle, but does not note the time of the key for lingers.
func (h *Helm) steer(loop *screen.Loop, event terminal.Event) (steered bool) {
	h.glow.Note(loop, event, keyGlow)
	h.mutex.Lock()
	defer h.mutex.Unlock()
	switch key := input.Key(event.Key); {
	case event.Kind == terminal.FocusLost, event.Kind == terminal.Resumed:
		h.keys.LetGo()
	case event.Kind == terminal.Tilted && len(h.boats) > 0:
		h.keys.Tilt(h.boats[0], float64(event.At.X), float64(event.At.Y))
	case event.Kind == terminal.KeyReleased:
		h.keys.Release(key)
	case event.Typed() != "":
		return h.keys.Press(key, loop.Now())
	}
	return false
}

// lingers reports whether an event comes from a hand that has not yet stopped
// steering. Such a key must not answer a screen that has just appeared.
func (h *Helm) lingers(event terminal.Event, now time.Time) bool {
	if !h.steers(event.Typed()) || now.Sub(h.lastUsed) >= lingerTime {
		return false
	}
	h.lastUsed = now
	return true
}

// FreeKey returns the first of some letters that steers no boat, or failing that a digit.
func (h *Helm) FreeKey(letters string) terminal.Key {
	candidates := strings.Split(letters+"1234567890=/;[]", "")
	free := slices.IndexFunc(candidates, func(key string) bool { return !h.steers(terminal.Key(key)) })
	return terminal.Key(candidates[max(free, 0)])
}

// QuitKey returns the key that leaves a round. It is Q, unless that steers:
// one player's pause must not turn another's next tap into the end.
func (h *Helm) QuitKey() terminal.Key { return h.FreeKey("qxnmkjh") }

func (h *Helm) steers(key terminal.Key) bool {
	_, _, bound := h.bindings.Find(input.Key(key))
	return bound
}

// holdsOars reports whether a key rows for as long as it is down.
func (h *Helm) holdsOars(key terminal.Key) bool {
	_, action, bound := h.bindings.Find(input.Key(key))
	return bound && h.rowing() == input.Hold && (action == input.Ahead || action == input.Astern)
}

func (h *Helm) rowing() input.Rowing {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return h.keys.Rowing()
}
