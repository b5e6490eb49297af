package rules

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

func (w *World) dropPack() {
	if len(w.packs) < maxPacks && w.random.Float64() < packChance {
		w.packs = append(w.packs, w.freeCell())
	}
}

func (w *World) respawnDestroyed() {
	for _, t := range w.tanks {
		if t.destroyed() {
			w.blast(Destroyed, t)
			w.respawn(t)
		}
	}
}

func (w *World) breakStalemate() {
	reborn := func(t *tank) bool { return t.turn.reborn }
	if w.quietTurns < stalemateTurns || w.variant.killDelaysRespawn && slices.ContainsFunc(w.tanks, reborn) {
		return
	}
	w.quietTurns = 0
	for _, t := range w.tanks {
		w.respawn(t)
	}
}

// respawn keeps a tank's score and the settings of its shields and radar.
func (w *World) respawn(t *tank) {
	w.occupant.Set(t.pos, nil)
	w.spawn(t)
	t.turn = tankTurn{command: t.turn.command, reborn: true, noisy: t.turn.noisy && w.variant.respawnsAreHeard}
}

func (w *World) spawn(t *tank) {
	t.pos, t.facing = w.freeCell(), board.Directions()[w.random.Intn(4)]
	t.health, t.energy, t.missiles = MaxHealth, MaxEnergy, startMissiles
	w.occupant.Set(t.pos, t)
}

// freeCell draws an open cell with no tank, charger or pack. Every map has one.
func (w *World) freeCell() board.Pos {
	for {
		p := board.Pos{X: 1 + w.random.Intn(Size), Y: 1 + w.random.Intn(Size)}
		if w.clear(p) && !w.chargers.at(p) && !slices.Contains(w.packs, p) {
			return p
		}
	}
}
