package rescue

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/sim"
)

func start(t require.TestingT) *round {
	world, err := sim.NewRound(sim.DefaultRules(), 1)
	require.NoError(t, err)
	return newRound(world)
}

// turnsMade plays a word for each turn, and counts how far the boat came round.
func turnsMade(t *testing.T, steers ...string) int {
	t.Helper()
	r := start(t)
	before := r.view.Boats[0].Heading
	for _, steer := range steers {
		require.NoError(t, r.Play(0, Move{Steer: steer}))
		r.EndTurn()
	}
	return int(r.view.Boats[0].Heading-before+sim.Headings) % sim.Headings
}

func TestAnOrderToTurnCountsOnceAndWaitsForTheBoat(t *testing.T) {
	assert.Equal(t, 1, turnsMade(t, "starboard", "", ""))
	assert.Equal(t, 2, turnsMade(t, "starboard", "Starboard", "", ""), "the second comes two ticks too early")
}

func TestAProgramTurnsNoFasterThanAHeldKey(t *testing.T) {
	held := start(t)
	before := held.view.Boats[0].Heading
	for range sim.TicksPerSecond {
		held.world.Step(sim.Commands{{Turn: sim.Starboard}})
	}
	held.world.View(&held.view)
	const s = "starboard"
	assert.Equal(t, int(held.view.Boats[0].Heading-before+sim.Headings)%sim.Headings, turnsMade(t, s, s, s, s, s, s, s, s, s, s))
}

func TestEveryCommandSurvivesItsWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		command := sim.Command{Oars: sim.Oars(rapid.IntRange(-1, 1).Draw(t, "oars")), Turn: sim.Turn(rapid.IntRange(-1, 1).Draw(t, "turn"))}
		back, err := moveOf(command).command()
		require.NoError(t, err)
		assert.Equal(t, command, back)
	})
	assert.Equal(t, Move{"ahead", "port"}, moveOf(sim.Command{Oars: sim.Ahead, Turn: sim.Port}))
}

func TestAForfeitedBoatDriftsWhileTheRoundGoesOn(t *testing.T) {
	r := start(t)
	require.NoError(t, r.Play(0, Move{Oars: "ahead"}))
	r.EndTurn()
	r.Forfeit(0, "late")
	turns := 1
	for ; len(r.ToMove()) > 0; turns++ {
		require.Equal(t, []game.Seat{1}, r.ToMove())
		r.EndTurn()
	}
	assert.Equal(t, 1800, turns)
	assert.Equal(t, sim.Rest, r.view.Boats[0].Oars)
}

func TestAPlayerSeesTheFrameButNotTheSeed(t *testing.T) {
	text, err := json.Marshal(start(t).View(0))
	require.NoError(t, err)
	var fields map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(text, &fields))
	assert.Contains(t, fields, "passengers")
	assert.NotContains(t, fields, "seed")
}
