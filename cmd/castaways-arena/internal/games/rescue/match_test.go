package rescue

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

func start(t *testing.T) *match {
	t.Helper()
	return startWith(t, game.Setup{Map: standard, Seats: 2})
}

func startWith(t *testing.T, setup game.Setup) *match {
	t.Helper()
	sea, err := Game().Load(t.Context(), setup)
	require.NoError(t, err)
	m, err := sea.NewMatch(1)
	require.NoError(t, err)
	return m.(*match)
}

// turnsMade plays a word for each turn, and counts how far the boat came round.
func turnsMade(t *testing.T, steers ...string) int {
	t.Helper()
	m := start(t)
	before := m.round.View().Boats[0].Heading
	for _, steer := range steers {
		require.NoError(t, m.Play(0, Move{Steer: steer}))
		m.EndTurn()
	}
	return int(m.round.View().Boats[0].Heading-before+sim.Headings) % sim.Headings
}

func TestAnOrderToTurnCountsOnceAndWaitsForTheBoat(t *testing.T) {
	assert.Equal(t, 1, turnsMade(t, "starboard", "", ""))
	assert.Equal(t, 2, turnsMade(t, "starboard", "Starboard", "", ""), "the second comes two ticks too early")
}

func TestAProgramTurnsNoFasterThanAHeldKey(t *testing.T) {
	held := start(t)
	before := held.round.View().Boats[0].Heading
	held.round.SetPilot(0, round.PilotFunc(func(*sim.View) sim.Command { return sim.Command{Turn: sim.Starboard} }))
	held.round.Advance(sim.TicksPerSecond)
	const s = "starboard"
	turned := int(held.round.View().Boats[0].Heading-before+sim.Headings) % sim.Headings
	assert.Equal(t, turned, turnsMade(t, s, s, s, s, s, s, s, s, s, s))
}

func TestEveryCommandSurvivesItsWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		command := sim.Command{
			Oars:   sim.Oars(rapid.IntRange(-1, 1).Draw(t, "oars")),
			Turn:   sim.Turn(rapid.IntRange(-1, 1).Draw(t, "turn")),
			Action: rapid.Bool().Draw(t, "action"),
		}
		back, err := moveOf(command).command()
		require.NoError(t, err)
		assert.Equal(t, command, back)
	})
	assert.Equal(t, Move{Oars: "ahead", Steer: "port"}, moveOf(sim.Command{Oars: sim.Ahead, Turn: sim.Port}))
}

func TestAForfeitedBoatDriftsWhileTheRoundGoesOn(t *testing.T) {
	m := start(t)
	require.NoError(t, m.Play(0, Move{Oars: "ahead"}))
	m.EndTurn()
	m.Forfeit(0, "late")
	turns := 1
	for ; len(m.ToMove()) > 0; turns++ {
		require.Equal(t, []game.Seat{1}, m.ToMove())
		m.EndTurn()
	}
	assert.Equal(t, 1800, turns)
	assert.Equal(t, sim.Rest, m.round.View().Boats[0].Oars)
}

func TestAPlayerSeesTheFrameButNotTheSeed(t *testing.T) {
	text, err := json.Marshal(start(t).View(0))
	require.NoError(t, err)
	var fields map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(text, &fields))
	assert.Contains(t, fields, "passengers")
	assert.NotContains(t, fields, "seed")
}

func TestAnActionIsOneTapOfTheFifthKey(t *testing.T) {
	m := startWith(t, game.Setup{Map: sprint, Seats: 4, Options: map[string]string{"mode": "survival"}})
	var move Move
	require.NoError(t, json.Unmarshal([]byte(`{"action": true}`), &move))
	require.NoError(t, m.Play(3, move))
	for range turnsPerSecond {
		m.EndTurn()
		assert.True(t, m.View(0).Boats[3].Anchored)
	}
	assert.Equal(t, sprintSeconds-1.0, *m.View(0).TimeLeft)
}

func TestNobodySeesThroughFog(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fog.toml")
	require.NoError(t, os.WriteFile(path, []byte("[[happening]]\nkind = 'fog'\nat = 0"), 0o600))
	m := startWith(t, game.Setup{Map: standard, Seats: 2, Options: map[string]string{"chart": path}})
	m.EndTurn()
	seen, all := m.View(0), m.round.View()
	assert.True(t, seen.Fog)
	assert.Less(t, len(seen.Passengers), len(all.Passengers)/2)
	assert.Len(t, seen.sea.Passengers, len(seen.Passengers))
	for _, p := range seen.sea.Passengers {
		assert.False(t, all.Hidden(p.Position))
	}
}

func TestTheBriefingAndTheViewHaveOneShapeInEveryMode(t *testing.T) {
	fields := func(message any) []string {
		text, err := json.Marshal(message)
		require.NoError(t, err)
		var object map[string]json.RawMessage
		require.NoError(t, json.Unmarshal(text, &object))
		return slices.Sorted(maps.Keys(object))
	}
	shape := func(mode sim.Mode) [][]string {
		setup := game.Setup{Map: standard, Seats: 2, Options: map[string]string{"mode": string(mode)}}
		sea, err := Game().Load(t.Context(), setup)
		require.NoError(t, err)
		told, view := sea.Briefing().(briefing), startWith(t, setup).View(0)
		assert.Equal(t, mode, told.Mode)
		return [][]string{fields(told), fields(told.Rules), fields(view), fields(view.Boats[0])}
	}
	for _, mode := range sim.Modes() {
		assert.Equal(t, shape(sim.Calm), shape(mode), mode)
	}
}
