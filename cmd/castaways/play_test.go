//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/sim"
)

// Package play tests the screens. These are the few runs with a real terminal and a real countdown.

// lastView loads a replay, which must be whole and exact.
func lastView(t *testing.T, path string) *sim.View {
	t.Helper()
	round, err := replays.Open(t.Context(), path, nil)
	require.NoError(t, err)
	require.NoError(t, round.Difference())
	require.False(t, round.Truncated)
	view := new(sim.View)
	round.View(round.End(), view)
	return view
}

func TestTwoPeopleRowARoundWatchItAndSeeItsScoreOnExit(t *testing.T) {
	t.Parallel()
	const emptySea = "play --seed 7 --reefs 0 --passengers 0 --rate 0 --duration 1s --record first"
	s := termtest.Start(t, termtest.Options{}, strings.Fields(emptySea)...)
	s.Send("w", termtest.Up) // a flying start, typed ahead so that it cannot miss the countdown
	s.WaitFor("bring them to the ship")
	s.WaitFor("It's a draw", "rematch")
	s.Send("v")
	s.WaitFor("/0:01")
	s.Send(termtest.End)
	s.WaitFor("0:01/0:01")
	s.Send("q")
	s.WaitFor("rematch")
	s.Send("r")
	s.WaitFor("Seed 8")
	s.Send(termtest.CtrlC)
	s.AssertRestored()
	assert.Contains(t, s.Screen(), "Player 1 0 - 0 Player 2 (seed 7)")

	last := lastView(t, filepath.Join(s.Home, "first"))
	assert.EqualValues(t, 7, last.Seed, "a rematch leaves the replay alone")
	assert.Less(t, last.Boats[sim.Player1].Velocity.X, -1.0)
	assert.Greater(t, last.Boats[sim.Player2].Velocity.X, 1.0)
}

func TestAFullDiskNeverStopsPlayAndCostsNothingThatWasKept(t *testing.T) {
	t.Parallel()
	const table = `{"version": 1, "rounds": []}`
	files := []string{scoresFile, table}
	for i := range replays.KeptRounds {
		files = append(files, fmt.Sprintf("%s/round-20260301-1200%02d.000000-ABCDEF.replay", replaysFolder, i), "old")
	}
	home := homeWith(t, files...)
	before, err := filepath.Glob(filepath.Join(home, replaysFolder, "*"))
	require.NoError(t, err)

	const script = `ulimit -f 0; exec "$PROGRAM" play --duration 1s`
	s := termtest.Start(t, termtest.Options{Program: "sh", Home: home}, "-c", script)
	assert.NotContains(t, s.WaitFor("rematch", "Q quit"), "view replay")
	s.Send("q")
	assert.Zero(t, s.Wait())
	s.WaitFor("castaways: the replay was not kept")

	after, err := filepath.Glob(filepath.Join(home, replaysFolder, "*"))
	require.NoError(t, err)
	assert.Equal(t, before, after)
	assert.JSONEq(t, table, contentOf(t, home, scoresFile))
}

func TestWrongCallsExitWithTwo(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"easy, normal, hard":                 {"play", "--p1", "expert"},
		"one of auto, graphics, pixel, text": {"play", "--style", "ascii"},
		"--passengers":                       {"play", "--passengers", "100000"},
		"--duration":                         {"play", "--duration", "0"},
		"unknown command":                    {"paly"},
	} {
		_, stderr, exitCode := runPiped(t, t.TempDir(), args...)
		assert.Contains(t, stderr, want)
		assert.Equal(t, 2, exitCode, args)
	}

	_, stderr, exitCode := runPiped(t, homeWith(t, preferencesFile, "look.style = 3"), "play")
	assert.Contains(t, stderr, "preferences.toml:1: look.style must be one of")
	assert.Equal(t, 2, exitCode)

	for _, path := range []string{"no/such/folder", "player.py"} {
		s := termtest.Start(t, termtest.Options{Home: homeWith(t, "player.py", "mine")}, "play", "--record", path)
		s.AssertRestored()
		assert.Equal(t, 2, s.Wait())
		assert.Contains(t, s.Screen(), "--record: ")
		assert.Equal(t, "mine", contentOf(t, s.Home, "player.py"))
	}
}
