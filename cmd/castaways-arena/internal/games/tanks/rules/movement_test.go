package rules

import "testing"

func TestMoving(t *testing.T) {
	runTurns(t, []turnCase{{
		name: "each move is relative to the facing, which it keeps",
		before: `
			a> .. .. b>
			c> .. .. ..
			.. .. .. d>`,
		moves: "forward | backward | right | left",
		after: `
			.. a> b> ..
			.. .. .. d>
			c> .. .. ..`,
	}, {
		name:   "rotating is a quarter turn, possible anywhere",
		before: "a^ b^",
		moves:  "turn-left | turn-right",
		after:  "a< b>",
	}, {
		name:   "a move given with a rotation is dropped",
		before: "a> .. b>",
		moves:  "forward turn-right",
		after:  "av .. b>",
	}, {
		name:   "following a tank is free",
		before: "a> b> c> ..",
		moves:  "forward | forward | forward",
		after:  ".. a> b> c>",
	}, {
		name: "four tanks can circle",
		before: `
			a> bv
			d^ c<`,
		moves: "forward | forward | forward | forward",
		after: `
			d^ a>
			c< bv`,
	}, {
		name:    "a mover takes a pack",
		before:  "a> P b>",
		moves:   "forward",
		after:   ".. a> b>",
		changes: []change{{missiles: 7}},
	}})
}

func TestCrashing(t *testing.T) {
	runTurns(t, []turnCase{{
		name:    "an obstacle or the wall costs 100, shields or not",
		before:  "a> ## b>",
		moves:   "forward | forward shields",
		after:   "a> ## b>",
		changes: []change{{health: -100}, {health: -100, energy: -20}},
	}, {
		name:    "dying on a wall costs 2 and pays nobody",
		before:  "a< b<",
		prepare: func(a, _ *tank) { a.health = 100 },
		moves:   "forward",
		after:   ".. b<",
		changes: []change{{score: -2, respawned: true}},
	}, {
		name:    "a swap stops both",
		before:  "a> b<",
		moves:   "forward | forward",
		after:   "a> b<",
		changes: []change{{health: -100}, {health: -100}},
	}, {
		name:    "ramming hurts both",
		before:  "a> b^",
		moves:   "forward",
		after:   "a> b^",
		changes: []change{{health: -100}, {health: -100}},
	}, {
		name:    "a contested cell, and its pack, go to nobody",
		before:  "a> P b<",
		moves:   "forward | forward",
		after:   "a> P b<",
		changes: []change{{health: -100}, {health: -100}},
	}, {
		name: "each other tank in a collision costs 100",
		before: `
			a> .. b<
			.. c^ ..`,
		moves: "forward | forward | forward",
		after: `
			a> .. b<
			.. c^ ..`,
		changes: []change{{health: -200}, {health: -200}, {health: -200}},
	}, {
		name:    "two who ram one tank also meet each other",
		before:  "a> c^ b<",
		moves:   "forward | forward",
		after:   "a> c^ b<",
		changes: []change{{health: -200}, {health: -200}, {health: -200}},
	}, {
		name:    "a cancelled move cascades to the tanks behind",
		before:  "a> b> c> ##",
		moves:   "forward | forward | forward",
		after:   "a> b> c> ##",
		changes: []change{{health: -100}, {health: -200}, {health: -200}},
	}, {
		name:    "a tank stopped by a swap can be rammed",
		before:  "c> a> b<",
		moves:   "forward | forward | forward",
		after:   "c> a> b<",
		changes: []change{{health: -200}, {health: -100}, {health: -100}},
	}, {
		name:    "a fatal collision is a kill",
		before:  "a> b^",
		prepare: func(_, b *tank) { b.health = 100 },
		moves:   "forward",
		after:   "a> ..",
		changes: []change{{health: -100, score: 3}, {score: -2, respawned: true}},
	}, {
		name:    "a rammed tank on a charger dies",
		before:  "a> b^+E",
		moves:   "forward",
		after:   "a> E",
		changes: []change{{health: -100, score: 3}, {score: -2, respawned: true}},
	}, {
		name:    "ramming from a charger is not fatal",
		before:  "a>+E b^",
		moves:   "forward",
		after:   "a>+E b^",
		changes: []change{{health: -100}, {health: -100}},
	}, {
		name:    "a race for a charger is an ordinary collision",
		before:  "a> H b<",
		moves:   "forward | forward",
		after:   "a> H b<",
		changes: []change{{health: -100}, {health: -100}},
	}})
}
