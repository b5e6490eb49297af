package input

import (
	"cmp"
	"time"

	"github.com/castaways/castaways/sim"
)

const (
	maxWaitingTurns = 4  // taps that may wait for the boat
	repeatTurnTicks = 2  // how long a repeat goes on asking for a turn
	holdToTurnTicks = 12 // a key that is down for less is one tap
	stuckTicks      = sim.TicksPerSecond
)

// helm is one player's keys, and what they ask for.
type helm struct {
	oars         sim.Oars
	waitingTurns int      // tapped but not yet made; negative to port
	steadyTurn   sim.Turn // of a held key, which never waits
	steadyTicks  int      // for which steadyTurn stands
	compass      compass
	special      timer
	tilted       bool // a stick is held, which overrules the keys
	stickCourse  sim.Heading

	taps        [actions]rhythm // under Latch
	down        [actions]int    // under Hold, 1 + the ticks since the press; 0 if up
	silentTicks int             // under Hold, since the last press or repeat
}

func (a Action) oars() sim.Oars { return [actions]sim.Oars{Ahead: sim.Ahead, Astern: sim.Astern}[a] }
func (a Action) turn() sim.Turn {
	return [actions]sim.Turn{Port: sim.Port, Starboard: sim.Starboard}[a]
}

// tap takes a press or a repeat under Latch.
func (h *helm) tap(action Action, at time.Time) {
	gap := h.taps[action].beat(at)
	switch {
	case action.oars() != sim.Rest:
		if gap >= oarRepeatGap {
			h.oars = min(max(h.oars+action.oars(), sim.Astern), sim.Ahead)
		}
	case gap < turnRepeatGap || h.taps[action].streak >= slowRepeatStreak:
		h.steadyTurn, h.steadyTicks = action.turn(), repeatTurnTicks
	default:
		h.queueTurn(action)
	}
}

// tapSpecial takes the fifth key under Latch. Held, it must count once, or the anchor would come up again.
func (h *helm) tapSpecial(at time.Time) {
	switch gap := h.taps[Special].beat(at); {
	case gap >= firstRepeatGap:
		h.special = 1
	case gap >= slowRepeatGap:
		h.special = secondRepeatTicks
	case h.special > 1:
		h.special = 0 // what seemed a tap was the first repeat
	}
}

// hold takes a press or a repeat under Hold.
func (h *helm) hold(action Action) {
	h.silentTicks = 0
	if h.down[action] > 0 {
		return
	}
	h.down[action] = 1
	if action == Special {
		h.special = 1
		return
	}
	h.queueTurn(action)
	h.compass.set(h.heldBearing())
}

func (h *helm) release(action Action) {
	h.down[action] = 0
	// The two keys of a diagonal never come up in the same instant.
	h.compass.next, h.compass.nextDue = h.heldBearing(), chordTicks
}

func (h *helm) queueTurn(action Action) {
	h.waitingTurns = min(max(h.waitingTurns+int(action.turn()), -maxWaitingTurns), maxWaitingTurns)
}

// age counts a tick for the keys that are down.
func (h *helm) age() {
	h.silentTicks++
	for action, ticks := range h.down {
		if ticks > 0 {
			h.down[action]++
		}
	}
}

func (h *helm) seemsStuck() bool { return h.down != [actions]int{} && h.silentTicks > stuckTicks }

// later returns which of two opposite keys is down; if both are, the newer wins.
func (h *helm) later(a, b Action) (action Action, held bool) {
	if h.down[a] == 0 || h.down[b] > 0 && h.down[b] < h.down[a] {
		return b, h.down[b] > 0
	}
	return a, true
}

func (h *helm) obeyHeldKeys() {
	h.oars = sim.Rest
	if action, held := h.later(Ahead, Astern); held {
		h.oars = action.oars()
	}
	if action, held := h.later(Port, Starboard); held && h.down[action] > holdToTurnTicks {
		h.steadyTurn, h.steadyTicks = action.turn(), 1
	}
}

func (h *helm) commandByTurns(rowing Rowing, boat sim.Boat) sim.Command {
	if rowing == Hold {
		h.obeyHeldKeys()
	}
	command := sim.Command{Oars: h.oars}
	switch {
	case boat.CanTurn && h.waitingTurns != 0:
		command.Turn = sim.Turn(cmp.Compare(h.waitingTurns, 0))
		h.waitingTurns -= int(command.Turn)
	case boat.CanTurn && h.steadyTicks > 0:
		command.Turn = h.steadyTurn
	}
	h.steadyTicks = max(h.steadyTicks-1, 0)
	return command
}

// How a terminal's repeats are told from a finger's taps, when it does not say.
const (
	oarRepeatGap     = 120 * time.Millisecond
	turnRepeatGap    = 60 * time.Millisecond // most systems repeat every 30 to 40 ms
	slowRepeatGap    = 95 * time.Millisecond // macOS repeats more slowly
	slowRepeatStreak = 4                     // so many such gaps in a row are repeats, not taps

	// The first repeat comes up to firstRepeatGap after the press, and looks like
	// a tap until the second follows. That takes at most secondRepeatTicks.
	firstRepeatGap    = time.Second
	secondRepeatTicks = 7
)

// rhythm is how a key has been arriving lately.
type rhythm struct {
	last   time.Time
	streak int // gaps in a row below slowRepeatGap
}

func (r *rhythm) beat(at time.Time) (gap time.Duration) {
	gap, r.last = at.Sub(r.last), at
	r.streak++
	if gap >= slowRepeatGap {
		r.streak = 0
	}
	return gap
}

// timer counts the ticks until something happens. The zero timer is off.
type timer int

// due counts a tick, and reports whether that was its last.
func (t *timer) due() bool {
	if *t == 0 {
		return false
	}
	*t--
	return *t == 0
}
