package rules

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

func (t *tank) moving() bool { return t.turn.aim != t.pos && !t.turn.stopped }

// destination is where the tank ends the turn, as far as is known yet.
func (t *tank) destination() board.Pos {
	if t.moving() {
		return t.turn.aim
	}
	return t.pos
}

func (w *World) bumpWalls() {
	for _, t := range w.tanks {
		if !w.ground.Open(t.turn.aim) {
			t.turn.aim = t.pos
			w.crash(t)
		}
	}
}

// stopSwaps keeps two tanks from driving through each other.
func (w *World) stopSwaps() {
	for _, t := range w.tanks {
		if other := w.occupant.At(t.turn.aim); t.moving() && other != nil && other.turn.aim == t.pos {
			t.turn.aim, other.turn.aim = t.pos, other.pos
			w.crashInto(t, other)
			w.crashInto(other, t)
		}
	}
	w.forgetSurvivedBlows(w.tanks...)
}

// stopContestedMoves stops every tank that aims at a cell which another wants
// or keeps. A stopped tank keeps its own cell, which may stop the one behind it.
func stopContestedMoves(tanks []*tank) {
	for settled := false; !settled; {
		settled = true
		for _, t := range tanks {
			if t.moving() && slices.ContainsFunc(tanks, t.runsInto) {
				t.turn.stopped, settled = true, false
			}
		}
	}
}

// runsInto reports whether t aims at the same cell as another tank, or at one where it stays.
func (t *tank) runsInto(other *tank) bool {
	return t != other && (t.turn.aim == other.turn.aim || t.turn.aim == other.destination())
}

// collide charges both tanks of every pair that met.
func (w *World) collide() {
	for _, t := range w.tanks {
		if !t.turn.stopped {
			continue
		}
		for _, other := range w.tanks {
			if !t.runsInto(other) {
				continue
			}
			w.crashInto(t, other)
			// A rammed tank pays now. Two that raced for a cell each pay in their own pass of this loop.
			if other.pos == t.turn.aim {
				w.crashInto(other, t)
				w.destroyOnCharger(other)
			}
		}
	}
	w.forgetSurvivedBlows(w.tanks...)
}

func (w *World) crashInto(t, other *tank) {
	t.turn.attackers = append(t.turn.attackers, other)
	w.crash(t)
	if w.variant.chargersAreFragile {
		w.destroyOnCharger(t)
	}
}

func (w *World) crash(t *tank) {
	t.damage(crashDamage)
	w.blast(Crashed, t)
}

func (w *World) destroyOnCharger(t *tank) {
	if w.chargers.at(t.pos) {
		t.damage(MaxHealth)
	}
}

func (w *World) move() {
	// All leave before any arrives, since a tank may follow another.
	for _, t := range w.tanks {
		w.occupant.Set(t.pos, nil)
	}
	for _, t := range w.tanks {
		if t.moving() {
			t.pos, t.turn.noisy = t.turn.aim, true
			w.takePack(t)
			w.meetMissiles(t, t.turn.command.Move.From(t.facing))
		}
		w.occupant.Set(t.pos, t)
	}
}

func (w *World) takePack(t *tank) {
	if i := slices.Index(w.packs, t.pos); i >= 0 {
		w.packs = slices.Delete(w.packs, i, i+1)
		t.missiles += packMissiles
	}
}
