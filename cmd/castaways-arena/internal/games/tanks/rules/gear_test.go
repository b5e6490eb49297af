package rules

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestChargers(t *testing.T) {
	runTurns(t, []turnCase{{
		name:    "arriving charges",
		before:  "a> H b> E",
		prepare: func(a, b *tank) { a.health, b.energy = 500, 500 },
		moves:   "forward | forward",
		after:   ".. a>+H .. b>+E",
		changes: []change{{health: 150}, {energy: 250}},
	}, {
		name:    "staying charges, up to 1000",
		before:  "a>+H b>+E",
		prepare: func(a, b *tank) { a.health, b.energy = 950, 950 },
		moves:   "wait",
		after:   "a>+H b>+E",
		changes: []change{{health: 50}, {energy: 50}},
	}, {
		name:    "leaving does not",
		before:  "a>+H .. b>",
		prepare: func(a, _ *tank) { a.health = 500 },
		moves:   "forward",
		after:   "H a> b>",
	}, {
		name:    "soar gives 250 health",
		soar:    true,
		before:  "a>+H b>",
		prepare: func(a, _ *tank) { a.health = 500 },
		moves:   "wait",
		after:   "a>+H b>",
		changes: []change{{health: 250}},
	}, {
		name:    "a charger does not undo a death on a wall",
		before:  "a<+H b>",
		prepare: func(a, _ *tank) { a.health = 100 },
		moves:   "forward",
		after:   "H b>",
		changes: []change{{score: -2, respawned: true}},
	}, {
		name:    "new energy runs the gear in the same turn",
		before:  "a> E b>",
		prepare: func(a, _ *tank) { a.energy = 0 },
		moves:   "forward shields radar-9",
		after:   ".. a>+E b>",
		changes: []change{{energy: 221}},
	}})
}

func TestGearCosts(t *testing.T) {
	runTurns(t, []turnCase{{
		name:    "shields cost 20 in each turn that they are up",
		before:  "a> b> c>",
		prepare: func(_, b *tank) { b.shields = true },
		moves:   "shields | wait | no-shields",
		after:   "a> b> c>",
		changes: []change{{energy: -20}, {energy: -20}},
	}, {
		name:    "radar costs its setting, even when blocked",
		before:  "a> ## b>",
		prepare: func(_, b *tank) { b.radar = true },
		moves:   "radar-9 | no-radar",
		after:   "a> ## b>",
		changes: []change{{energy: -9}},
	}, {
		name:    "shields fail without energy",
		before:  "a> b<",
		prepare: func(_, b *tank) { b.energy = 0 },
		moves:   "fire | shields",
		after:   "a> b<",
		changes: []change{{missiles: -1, score: 2}, {health: -400, score: -1}},
	}})
}

func TestShortOfEnergyShieldsComeFirstAndTheRadarShrinks(t *testing.T) {
	s := newScene("a> .. .. .. .. .. b>", Standard(), 1)
	s.tanks[0].energy = 23

	s.play("shields radar-9")
	got := s.Sensors(0)
	assert.Equal(t, 0, got.Energy)
	assert.Equal(t, 3, got.RadarSetting)
	assert.Equal(t, 3, got.RadarDistance)
	assert.False(t, got.ShieldStatus, "shields drop at 0 energy")

	s.play("radar-9")
	assert.False(t, s.Sensors(0).RadarStatus)
	assert.Empty(t, s.Sensors(0).Radar)
}
