package input

import (
	"cmp"
	"time"

	"github.com/castaways/castaways/sim"
)

// How a terminal's repeats are told from a finger's taps, when it does not say.
const (
	oarRepeatGap     = 120 * time.Millisecond
	turnRepeatGap    = 60 * time.Millisecond // most systems repeat every 30 to 40 ms
	slowRepeatGap    = 95 * time.Millisecond // macOS is slower,
	slowRepeatStreak = 4                     // but no finger keeps that pace up
)

const (
	maxWaitingTurns = 4  // taps that may wait for the boat
	repeatTurnTicks = 2  // how long a repeat goes on asking for a turn
	holdToTurnTicks = 12 // a key that is down for less is one tap
)

// helm is one player's keys, and what they ask for.
type helm struct {
	oars         sim.Oars
	waitingTurns int      // tapped but not yet made; negative to port
	steadyTurn   sim.Turn // of a held key, which never waits
	steadyTicks  int      // for which steadyTurn stands

	taps [actions]rhythm // in Latch mode
	down [actions]int    // in Hold mode, 1 + the ticks since the press; 0 if up
}

// rhythm is how a key has been arriving lately.
type rhythm struct {
	last   time.Time
	streak int // gaps in a row below slowRepeatGap
}

func (r *rhythm) beat(at time.Time) (gap time.Duration) {
	gap, r.last = at.Sub(r.last), at
	if r.streak++; gap >= slowRepeatGap {
		r.streak = 0
	}
	return gap
}

func (a Action) oars() sim.Oars { return [actions]sim.Oars{Ahead: sim.Ahead, Astern: sim.Astern}[a] }
func (a Action) turn() sim.Turn {
	return [actions]sim.Turn{Port: sim.Port, Starboard: sim.Starboard}[a]
}

// tap takes a press or a repeat in Latch mode.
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

// hold takes a press or a repeat in Hold mode.
func (h *helm) hold(action Action) {
	if h.down[action] == 0 {
		h.down[action] = 1
		h.queueTurn(action)
	}
}

func (h *helm) release(action Action) { h.down[action] = 0 }

func (h *helm) queueTurn(action Action) {
	h.waitingTurns = min(max(h.waitingTurns+int(action.turn()), -maxWaitingTurns), maxWaitingTurns)
}

func (h *helm) obeyHeldKeys() {
	h.oars = sim.Rest
	if action, held := h.later(Ahead, Astern); held {
		h.oars = action.oars()
	}
	if action, held := h.later(Port, Starboard); held && h.down[action] > holdToTurnTicks {
		h.steadyTurn, h.steadyTicks = action.turn(), 1
	}
	for action, ticks := range h.down {
		if ticks > 0 {
			h.down[action]++
		}
	}
}

// later returns which of two opposite keys is down; if both are, the newer wins.
func (h *helm) later(a, b Action) (action Action, held bool) {
	if h.down[a] == 0 || h.down[b] > 0 && h.down[b] < h.down[a] {
		return b, h.down[b] > 0
	}
	return a, true
}

func (h *helm) command(canTurn bool) sim.Command {
	command := sim.Command{Oars: h.oars}
	switch {
	case !canTurn:
	case h.waitingTurns != 0:
		command.Turn = sim.Turn(cmp.Compare(h.waitingTurns, 0))
		h.waitingTurns -= int(command.Turn)
	case h.steadyTicks > 0:
		command.Turn = h.steadyTurn
	}
	h.steadyTicks = max(h.steadyTicks-1, 0)
	return command
}
