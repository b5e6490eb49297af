package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFiring(t *testing.T) {
	runTurns(t, []turnCase{{
		name:    "a missile appears ahead",
		before:  "a> .. .. b^",
		moves:   "fire",
		after:   "a> A> .. b^",
		changes: []change{{missiles: -1}},
	}, {
		name: "ahead of the new position",
		before: `
			a> .. b^
			.. .. ..`,
		moves: "right fire",
		after: `
			.. .. b^
			a> A> ..`,
		changes: []change{{missiles: -1}},
	}, {
		name:    "along the new facing",
		before:  "a^ .. .. b^",
		moves:   "turn-right fire",
		after:   "a> A> .. b^",
		changes: []change{{missiles: -1}},
	}, {
		name:    "not with none left",
		before:  "a> .. b^",
		prepare: func(a, _ *tank) { a.missiles = 0 },
		moves:   "fire",
		after:   "a> .. b^",
	}, {
		name:    "an adjacent tank is hit at once",
		before:  "a> b^",
		moves:   "fire",
		after:   "a> b^",
		changes: []change{{missiles: -1, score: 2}, {health: -400, score: -1}},
	}, {
		name:    "a shot at an obstacle is wasted",
		before:  "a> ## b^",
		moves:   "fire",
		after:   "a> ## b^",
		changes: []change{{missiles: -1}},
	}})
}

func TestMissilesInFlight(t *testing.T) {
	runTurns(t, []turnCase{{
		name:   "end at obstacles and walls",
		before: "a^ A> ## b^ B>",
		moves:  "wait",
		after:  "a^ .. ## b^ ..",
	}, {
		name:   "pass through each other",
		before: "a^ A> B< b^",
		moves:  "wait",
		after:  "a^ B< A> b^",
	}, {
		name:   "pass over packs and chargers",
		before: "a^ A> P A> H b^",
		moves:  "wait",
		after:  "a^ .. A>+P .. A>+H b^",
	}, {
		name:    "hit a tank that moves against them",
		before:  "a^ .. A> b<",
		moves:   "wait | forward",
		after:   "a^ .. b< ..",
		changes: []change{{score: 2}, {health: -400, score: -1}},
	}, {
		name: "miss a tank that crosses behind them",
		before: `
			a^ A> ..
			.. b^ ..`,
		moves: "wait | forward",
		after: `
			a^ b^ A>
			.. .. ..`,
	}, {
		name: "hit a tank that crosses ahead of them",
		before: `
			a^ A> ..
			.. .. b^`,
		moves: "wait | forward",
		after: `
			a^ .. b^
			.. .. ..`,
		changes: []change{{score: 2}, {health: -400, score: -1}},
	}, {
		name: "miss a tank that steps aside",
		before: `
			a^ A> b<
			.. .. ..`,
		moves: "wait | left",
		after: `
			a^ .. A>
			.. .. b<`,
	}, {
		name:    "outlive their shooter",
		before:  "a< A> .. b^",
		prepare: func(a, _ *tank) { a.health = 100 },
		moves:   "forward",
		after:   ".. .. A> b^",
		changes: []change{{score: -2, respawned: true}},
	}, {
		name:    "pay nothing for hitting their shooter",
		before:  "A> a^ b^",
		moves:   "wait",
		after:   ".. a^ b^",
		changes: []change{{health: -400, score: -1}},
	}})
}

func TestHits(t *testing.T) {
	runTurns(t, []turnCase{{
		name:    "shields take 250 energy, and nobody scores",
		before:  "a^ A> b^",
		moves:   "wait | shields",
		after:   "a^ .. b^",
		changes: []change{{}, {energy: -270}},
	}, {
		name:    "soar scores a hit on shields",
		soar:    true,
		before:  "a^ A> b^",
		moves:   "wait | shields",
		after:   "a^ .. b^",
		changes: []change{{score: 2}, {energy: -270, score: -1}},
	}, {
		name:    "the weakest shields absorb every hit of a turn",
		before:  "a^ A> b^ C< c^",
		prepare: func(_, b *tank) { b.energy = 1 },
		moves:   "wait | shields",
		after:   "a^ .. b^ .. c^",
		changes: []change{{}, {energy: -1}},
	}, {
		name:    "a killing hit is 3 and -2",
		before:  "a^ A> b^",
		prepare: func(_, b *tank) { b.health = 400 },
		moves:   "wait",
		after:   "a^ .. ..",
		changes: []change{{score: 3}, {score: -2, respawned: true}},
	}, {
		name:    "soar adds the kill to the hit",
		soar:    true,
		before:  "a^ A> b^",
		prepare: func(_, b *tank) { b.health = 400 },
		moves:   "wait",
		after:   "a^ .. ..",
		changes: []change{{score: 5}, {score: -3, respawned: true}},
	}, {
		name:    "a hit on the health charger kills",
		before:  "a^ A> b^+H",
		moves:   "wait",
		after:   "a^ .. H",
		changes: []change{{score: 3}, {score: -2, respawned: true}},
	}, {
		name:    "a hit on the energy charger kills through shields",
		before:  "a^ A> b^+E",
		moves:   "wait | shields",
		after:   "a^ .. E",
		changes: []change{{score: 3}, {score: -2, respawned: true}},
	}, {
		name:    "two who kill together both score",
		before:  "a^ A> b^ C< c^",
		prepare: func(_, b *tank) { b.health = 800 },
		moves:   "wait",
		after:   "a^ .. .. .. c^",
		changes: []change{{score: 3}, {score: -2, respawned: true}, {score: 3}},
	}, {
		name:    "two can kill each other",
		before:  "a> b<",
		prepare: func(a, b *tank) { a.health, b.health = 400, 400 },
		moves:   "fire | fire",
		after:   ".. ..",
		changes: []change{{score: 1, respawned: true}, {score: 1, respawned: true}},
	}})
}

func TestMissilesFlyTwoOneOne(t *testing.T) {
	s := newScene("a> .. .. .. .. .. .. .. .. .. .. .. .. b^", Standard(), 1)
	var path []int
	for moves := "fire"; len(path) < 8; moves = "wait" {
		s.play(moves)
		path = append(path, s.missiles[0].X)
	}
	assert.Equal(t, []int{2, 4, 5, 6, 8, 9, 10, 12}, path)
}

func TestAFastMissileSkipsNoCell(t *testing.T) {
	s := newScene("a> .. b^ ..", Standard(), 1)
	s.play("fire")
	s.play("wait")
	assert.Equal(t, "a> .. b^ ..", s.String())
	assert.Equal(t, 600, s.Sensors(1).Health)
}
