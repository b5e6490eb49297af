// Package input turns the keys of up to four people into their boats' commands.
//
// Most terminals report no key release, and repeat only the key that was
// pressed last: while one player holds a key, any key of another silences it.
// So there the oars [Latch]. Where releases are reported, players [Hold] keys.
// In neither case does a key of one player affect another's boat.
//
// The package has no clock and knows no terminal. Report keys as they come, and
// ask for each player's command once a tick.
package input

import (
	"math"
	"time"

	"github.com/castaways/castaways/sim"
)

// Rowing is how keys row.
type Rowing int

const (
	// Latch moves the oars one notch a press, and leaves them there.
	Latch Rowing = iota
	// Hold rows and turns for as long as a key is down.
	Hold
)

func (m Rowing) String() string { return [...]string{"latch", "hold"}[m] }

// Keyboard is what the players at one keyboard are asking of their boats.
type Keyboard struct {
	bindings Bindings
	steers   [sim.MaxBoats]sim.Player // whose boat each player's keys steer
	helms    [sim.MaxBoats]helm
	rowing   Rowing
	onTrial  bool // releases were promised, but none has come yet
}

// New returns a keyboard that latches, with the oars at rest, on which
// the first player's keys steer the first boat, and so on.
func New(bindings Bindings) *Keyboard {
	k := &Keyboard{bindings: bindings}
	for player := range k.steers {
		k.steers[player] = sim.Player(player)
	}
	return k
}

// Solo gives one player every set of keys. The way to steer stays that player's own.
func (k *Keyboard) Solo(player sim.Player) {
	for keys := range k.steers {
		k.steers[keys] = player
	}
}

// Rowing returns how keys row, which is the same for all at the keyboard.
func (k *Keyboard) Rowing() Rowing { return k.rowing }

// SetRowing changes how keys row. A change lets go of all keys.
func (k *Keyboard) SetRowing(rowing Rowing) {
	k.onTrial = false
	if rowing != k.rowing {
		k.rowing = rowing
		k.LetGo()
	}
}

// TryHold is SetRowing(Hold) for a terminal that has only promised to report
// releases. If a key seems to stay down for a second, without a repeat, before
// any has come up, the keyboard latches until the first release.
func (k *Keyboard) TryHold() {
	k.SetRowing(Hold)
	k.onTrial = true
}

// Press reports that a key went down or repeated, and returns whether it is bound.
func (k *Keyboard) Press(key Key, at time.Time) bool {
	keys, action, bound := k.bindings.Find(key)
	if !bound {
		return false
	}
	player := k.steers[keys]
	switch h, byCompass := &k.helms[player], k.bindings[player].Steering == Compass; {
	case k.rowing == Hold:
		h.hold(action)
	case action == Special:
		h.tapSpecial(at)
	case byCompass:
		h.compass.tap(action, at)
	default:
		h.tap(action, at)
	}
	return true
}

// Release reports that a key came up, which matters only under Hold.
func (k *Keyboard) Release(key Key) {
	if k.onTrial {
		k.SetRowing(Hold)
	}
	if keys, action, bound := k.bindings.Find(key); bound && k.rowing == Hold {
		k.helms[k.steers[keys]].release(action)
	}
}

// Tilt reports which way a player holds a stick, or with two zeros that they have let it go.
// While it is held the boat rows that way, whichever way their keys steer.
func (k *Keyboard) Tilt(player sim.Player, east, south float64) {
	points := int(math.Round(math.Atan2(east, -south) / (2 * math.Pi) * sim.Headings))
	h := &k.helms[player]
	h.tilted, h.stickCourse = east != 0 || south != 0, sim.Heading((points+sim.Headings)%sim.Headings)
	h.compass = compass{} // or the boat would turn back to the keys' last course
}

// LetGo rests all oars and forgets all keys, as when the window loses focus.
func (k *Keyboard) LetGo() { k.helms = [sim.MaxBoats]helm{} }

// Command returns a player's order for the next tick, given the boat as it is
// now. Call it once a tick: it spends the turns that were tapped.
func (k *Keyboard) Command(player sim.Player, boat sim.Boat) sim.Command {
	h := &k.helms[player]
	if boat.State == sim.Sunk {
		// A new boat must not row off by itself, but keys still down stay down.
		*h = helm{down: h.down}
		return sim.Command{}
	}
	if k.rowing == Hold && k.onTrial && h.seemsStuck() {
		k.latchAsHeld()
	}
	var command sim.Command
	switch {
	case h.tilted:
		command = steerFor(h.stickCourse, true, boat)
	case k.bindings[player].Steering == Compass:
		command = h.commandByCompass(k.rowing, boat)
	default:
		command = h.commandByTurns(k.rowing, boat)
	}
	command.Action = h.special.due()
	h.age()
	return command
}

// latchAsHeld changes to Latch, and leaves the oars and the courses as they are.
func (k *Keyboard) latchAsHeld() {
	k.rowing = Latch
	for player := range k.helms {
		k.helms[player].down = [actions]int{}
	}
}
