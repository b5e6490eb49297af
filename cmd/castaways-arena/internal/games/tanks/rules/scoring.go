package rules

import (
	"fmt"
	"slices"
)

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

// forgetSurvivedBlows follows each blow, or each stage of blows that fall together.
func (w *World) forgetSurvivedBlows(tanks ...*tank) {
	for _, t := range tanks {
		if w.variant.onlyLastBlowsKill && !t.destroyed() {
			t.turn.attackers = nil
		}
	}
}
