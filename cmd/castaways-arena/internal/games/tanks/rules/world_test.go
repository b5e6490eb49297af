package rules

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
)

func openField() string { return strings.Repeat(strings.Repeat(".", Size)+"\n", Size) }

func TestAMatchStarts(t *testing.T) {
	ground, err := ParseMap("H" + openField()[1:])
	require.NoError(t, err)

	energyChargers, facings := map[board.Pos]bool{}, map[board.Direction]bool{}
	for seed := range uint64(20) {
		w := New(ground, Standard(), MaxTanks, seed)
		assert.Equal(t, board.Pos{X: 1, Y: 1}, w.Chargers().Health, "a drawn charger stays where it is")
		energyChargers[w.Chargers().Energy] = true

		taken := map[board.Pos]bool{w.Chargers().Health: true, w.Chargers().Energy: true}
		for _, pack := range w.View().Packs {
			taken[pack] = true
		}
		for seat := range MaxTanks {
			s := w.Sensors(seat)
			taken[s.Pos], facings[s.Direction] = true, true
			assert.Equal(t, []int{1, 1000, 1000, 15}, []int{s.Clock, s.Health, s.Energy, s.Missiles})
			assert.False(t, s.RadarStatus || s.ShieldStatus || s.Resurrected)
		}
		assert.Len(t, taken, 2+3+7, "chargers, packs and tanks each have a cell")
	}
	assert.Greater(t, len(energyChargers), 10)
	assert.Len(t, facings, 4)
}

func TestARespawnKeepsTheScoreAndTheSettings(t *testing.T) {
	s := newScene("a>+H b<", Standard(), 1)
	s.tanks[0].tally.Hits = 5

	s.play("shields radar-3 | fire")
	got := s.Sensors(0)
	assert.True(t, got.Resurrected)
	assert.True(t, got.ShieldStatus && got.RadarStatus)
	assert.Equal(t, 3, got.RadarSetting)
	assert.Equal(t, 8, s.Tally(0).Score())
	assert.Equal(t, []Blast{
		{Pos: board.Pos{X: 1, Y: 1}, Kind: Absorbed, Color: "red"},
		{Pos: board.Pos{X: 1, Y: 1}, Kind: Destroyed, Color: "red"},
	}, s.View().Blasts)

	s.play("wait")
	assert.False(t, s.Sensors(0).Resurrected)
}

func TestEveryoneRespawnsAfterAHundredTurnsWithoutAShot(t *testing.T) {
	s := newScene("a< b>", Standard(), 1)
	var respawns []int
	for turn := 1; turn <= 300; turn++ {
		if turn == 50 {
			s.play("fire")
		} else {
			s.play("wait")
		}
		if s.Sensors(0).Resurrected && s.Sensors(1).Resurrected {
			respawns = append(respawns, turn)
		}
	}
	assert.Equal(t, []int{150, 250}, respawns)
	assert.Zero(t, s.Tally(0).Score())
}

func TestAMissingPackReturnsOneTurnInTwenty(t *testing.T) {
	s := newScene("a< P P b>", Standard(), 1)
	const turns = 10_000
	drops := 0
	for range turns {
		s.packs = s.packs[:2]
		s.play("wait")
		drops += len(s.packs) - 2
	}
	assert.InDelta(t, turns/20, drops, 4*22, "within four standard deviations")

	for range 500 {
		s.play("wait")
	}
	assert.Len(t, s.packs, 3)
}

func TestAMatchEnds(t *testing.T) {
	s := newScene("a> b<", Standard(), 1)
	s.tanks[0].tally.Hits = 23
	s.play("fire")
	assert.False(t, s.Over())
	s.play("fire")
	assert.True(t, s.Over(), "at 50 points")

	s = newScene("a> b<", Standard(), 1)
	for !s.Over() {
		s.play("wait")
	}
	assert.Equal(t, 3000, s.turns, "at the turn limit")
}

func TestInvalidCommands(t *testing.T) {
	assert.NoError(t, Command{Move: Backward, Rotate: Left, RadarPower: new(14)}.Validate(Standard()))
	assert.ErrorContains(t, Command{Move: "north"}.Validate(Standard()), `"move" is "north", not "forward"`)
	assert.ErrorContains(t, Command{Rotate: Forward}.Validate(Standard()),
		`"rotate" is "forward", not "left" or "right"`)
	assert.ErrorContains(t, Command{RadarPower: new(0)}.Validate(Standard()), `"radar-power" is 0, not from 1 to 14`)
	assert.ErrorContains(t, Command{RadarPower: new(15)}.Validate(Standard()), `"radar-power" is 15`)
}
