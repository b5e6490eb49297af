package world

import "slices"

// hit is a missile that struck a tank in this turn.
type hit struct {
	shooter *tank
	harmful bool // not absorbed by shields
}

// score settles the whole turn at once, when it is known who was destroyed.
func (w *World) score() {
	for _, victim := range w.tanks {
		for _, h := range victim.turn.hits {
			if w.rules.everyHitScores || h.harmful && !victim.destroyed() {
				victim.score -= hitPenalty
				h.shooter.reward(hitReward, victim)
			}
		}
		if !victim.destroyed() {
			continue
		}
		victim.score -= deathPenalty
		for _, t := range w.tanks {
			if t.harmed(victim) {
				t.reward(killReward, victim)
			}
		}
	}
}

// harmed reports whether t cost another tank health in this turn.
func (t *tank) harmed(victim *tank) bool {
	return slices.Contains(victim.turn.collided, t) || slices.Contains(victim.turn.hits, hit{shooter: t, harmful: true})
}

// reward pays nothing to a tank that respawned in the way of its own missile.
func (t *tank) reward(points int, victim *tank) {
	if t != victim {
		t.score += points
	}
}
