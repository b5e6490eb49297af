package rules

import (
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

// Missile is a missile in flight.
type Missile struct {
	board.Pos
	Direction board.Direction `json:"direction"`
	Color     Color           `json:"color"` // of the tank that fired it

	shooter *tank
	age     int // turns of flight after the one it was fired in
}

// speed is 2, 1, 1 cells a turn, over and over: a third faster than a tank.
func (m Missile) speed() int {
	if m.age%3 == 0 {
		return 2
	}
	return 1
}

// meetMissiles hits a tank that has just moved with the missiles that it would
// otherwise slip through: those in its new cell that fly against it.
func (w *World) meetMissiles(t *tank, moved board.Direction) {
	w.missiles = slices.DeleteFunc(w.missiles, func(m Missile) bool {
		headOn := m.Pos == t.pos && m.Direction == moved.Opposite()
		if headOn {
			w.strike(t, m)
		}
		return headOn
	})
}

func (w *World) flyMissiles() {
	flying := w.missiles[:0]
	for _, m := range w.missiles {
		if w.fly(&m, m.speed()) {
			m.age++
			flying = append(flying, m)
		}
	}
	w.missiles = flying
}

func (w *World) launchMissiles() {
	w.quietTurns++
	for _, t := range w.tanks {
		if !t.turn.fired {
			continue
		}
		w.quietTurns = 0
		m := Missile{Pos: t.pos, Direction: t.facing, Color: t.color, shooter: t}
		if w.fly(&m, 1) {
			w.missiles = append(w.missiles, m)
		}
	}
}

// fly moves a missile cell by cell, and reports whether it is still in the air.
func (w *World) fly(m *Missile, cells int) bool {
	for range cells {
		m.Pos = m.Step(m.Direction)
		if !w.ground.Open(m.Pos) {
			return false
		}
		if t := w.occupant.At(m.Pos); t != nil {
			w.strike(t, *m)
			return false
		}
	}
	return true
}

func (w *World) strike(t *tank, m Missile) {
	if t.shields {
		t.drain(HitDrain)
		w.blast(Absorbed, t)
	} else {
		t.damage(HitDamage)
		w.blast(Wounded, t)
	}
	w.destroyOnCharger(t)
	harmful := !t.shields || w.chargers.at(t.pos)
	t.turn.hits = append(t.turn.hits, hit{shooter: m.shooter, harmful: harmful})
	if harmful || w.variant.onlyLastBlowsKill {
		t.turn.attackers = append(t.turn.attackers, m.shooter)
	}
	w.forgetSurvivedBlows(t)
}

// warnOfMissiles tells the first tank in each missile's way which side it comes from.
func (w *World) warnOfMissiles() {
	for _, m := range w.missiles {
		p := m.Step(m.Direction)
		for w.clear(p) {
			p = p.Step(m.Direction)
		}
		if t := w.occupant.At(p); t != nil {
			t.turn.incoming.mark(SideOf(t.facing, m.Direction.Opposite()))
		}
	}
}

// clear reports whether a cell holds neither an obstacle nor a tank.
func (w *World) clear(p board.Pos) bool { return w.ground.Open(p) && w.occupant.At(p) == nil }

// hit is a missile that struck a tank in this turn.
type hit struct {
	shooter *tank
	harmful bool // not absorbed by shields
}

// Tally counts what a tank's score is made of.
type Tally struct{ Hits, Kills, Wounds, Deaths int }

// Score returns the points that the tally is worth.
func (t Tally) Score() int {
	return t.Hits*hitReward + t.Kills*killReward - t.Wounds*hitPenalty - t.Deaths*deathPenalty
}

func (t Tally) String() string {
	return fmt.Sprintf("hits %d (%+d), kills %d (%+d), hits taken %d (%+d), deaths %d (%+d)",
		t.Hits, t.Hits*hitReward, t.Kills, t.Kills*killReward,
		t.Wounds, -t.Wounds*hitPenalty, t.Deaths, -t.Deaths*deathPenalty)
}

// score settles the whole turn at once, when it is known who was destroyed. A tank
// that respawned in the way of its own missile earns nothing by it.
func (w *World) score() {
	for _, victim := range w.tanks {
		for _, h := range victim.turn.hits {
			wounded := h.harmful && !victim.destroyed()
			if !wounded && !w.variant.everyHitScores {
				continue
			}
			victim.tally.Wounds++
			if h.shooter != victim {
				h.shooter.tally.Hits++
			}
		}
		if victim.destroyed() {
			w.scoreKill(victim)
		}
	}
}

func (w *World) scoreKill(victim *tank) {
	victim.tally.Deaths++
	for _, t := range w.tanks {
		if t != victim && slices.Contains(victim.turn.attackers, t) {
			t.tally.Kills++
		}
	}
}

// forgetSurvivedBlows takes the share of a kill from attackers whose victim still
// lives. It is called after each blow, or each group of simultaneous blows.
func (w *World) forgetSurvivedBlows(tanks ...*tank) {
	for _, t := range tanks {
		if w.variant.onlyLastBlowsKill && !t.destroyed() {
			t.turn.attackers = nil
		}
	}
}
