//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/terminal/termtest"
	"github.com/castaways/castaways/sim"
)

// Where the boats start, in units from the western edge.
const firstStart, secondStart = 44.0, 76.0

func TestBothPlayersRowAndTurnAtOnce(t *testing.T) {
	t.Parallel()
	s := startRound(t, termtest.Options{}, "--record", "round")
	s.WaitFor("tap keys", "Tap once")
	waitForSeconds(s, 1)
	// The second player's key takes over the repeats, as on a real keyboard.
	s.Send("w", "w", "w", termtest.Up, termtest.Up, "a", termtest.Left, termtest.Up, termtest.Up)
	waitForOars(s, "ahead", "ahead")
	waitForSeconds(s, secondsPlayed(s.Screen())+2)

	first, second := boats(recorded(t, s, "round"))
	assert.Equal(t, sim.West.Turned(sim.Port), first.Heading)
	assert.Equal(t, sim.East.Turned(sim.Port), second.Heading)
	assert.Less(t, first.Position.X, firstStart-2)
	assert.Greater(t, second.Position.X, secondStart+2)
}

func TestWhereReleasesAreReportedKeysAreHeld(t *testing.T) {
	t.Parallel()
	const wDown, wUp, upDown = "\x1b[119;;119u", "\x1b[119;1:3u", "\x1bOA"
	s := startRound(t, termtest.Options{Releases: true})
	s.WaitFor("hold keys", "Hold to row")
	s.Send(wDown, upDown)
	s.WaitFor("*W*", "*↑*")
	waitForOars(s, "ahead", "ahead")
	s.Send(wUp)
	waitForOars(s, "resting", "ahead")

	s.Send(focusOut)
	s.WaitFor("Paused")
	s.Send("p")
	waitForOars(s, "resting", "resting")

	s.Send("p", wDown, "p")
	waitForOars(s, "ahead", "resting")
}

func TestAReleaseBringsHoldModeEvenIfTheTerminalNeverAnswered(t *testing.T) {
	t.Parallel()
	s := startRound(t, termtest.Options{})
	s.WaitFor("tap keys")
	s.Send("\x1b[119;;119u", "\x1b[119;1:3u", termtest.Up)
	s.WaitFor("hold keys")
}

func TestAKeyThatSteersNeverLeavesAPausedRound(t *testing.T) {
	t.Parallel()
	s := startRound(t, termtest.Options{Home: homeWith(t, preferencesFile, "player1.port = 'q'")})
	s.Send("p", "q")
	s.WaitFor("X quit")
	s.Send("p", "w")
	waitForOars(s, "ahead", "resting")
	s.Send("p", "x")
	s.AssertRestored()
}

func TestTheSettingsCanInsistOnTheLatch(t *testing.T) {
	t.Parallel()
	s := startRound(t, termtest.Options{Releases: true, Home: homeWith(t, preferencesFile, "keyboard.rowing = 'latch'")})
	s.Send("\x1b[119;;119u", "\x1b[119;1:3u", termtest.Down)
	waitForOars(s, "ahead", "astern")
	s.WaitFor("tap keys")
}

func TestAResultLeadsToTheReplayAndARematch(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{}, "play", "--seed", "7", "--duration", "2s", "--reefs", "0", "--passengers", "300", "--p2", "hard", "--record", "first")
	s.WaitFor(resultText, "Round 1", "Hard bot wins by", "Wins: Player 1  0 - 1  Hard bot", "0:02", "━")
	s.Send("v")
	s.WaitFor("Space pause")
	s.Send("q")
	s.WaitFor(resultText)
	s.Send(termtest.Enter)
	s.WaitFor("Seed 8")
	s.WaitFor("Round 2", "Wins: Player 1  0 - 2  Hard bot")

	assert.EqualValues(t, 7, recorded(t, s, "first").Last().Seed, "a rematch leaves the recording alone")
	assert.Regexp(t, `Player 1 \d+ - \d+ Hard bot \(seed 7\)\nPlayer 1 \d+ - \d+ Hard bot \(seed 8\)`, s.Screen())
	kept, err := os.ReadDir(filepath.Join(s.Home, replaysFolder))
	require.NoError(t, err)
	assert.Len(t, kept, 2)

	table, _, _ := runPiped(t, s.Home, "scores")
	assert.Equal(t, 2, strings.Count(table, "Hard bot"), table)
	asJSON, _, _ := runPiped(t, s.Home, "scores", "--format", "json")
	assert.JSONEq(t, contentOf(t, s.Home, scoresFile), asJSON)
}

func TestADiskThatCannotBeWrittenNeverStopsPlay(t *testing.T) {
	t.Parallel()
	s := startRound(t, termtest.Options{Home: homeWith(t, ".local", "in the way", ".config", "in the way")}, "--duration", "1s")
	s.WaitFor("It's a draw", "1 drawn", "the score was not saved")
	s.Send("q")
	assert.Zero(t, s.Wait())
	s.WaitFor("castaways: the replay was not kept", "castaways: the score was not saved")
}

func TestAFullDiskNeverStopsPlayAndCostsNothingThatWasKept(t *testing.T) {
	t.Parallel()
	const table = `{"version": 1, "rounds": []}`
	for _, blocks := range []string{"0", "1"} { // full at once, and in mid-round
		files := []string{scoresFile, table}
		for i := range replay.KeptRounds {
			files = append(files, fmt.Sprintf("%s/round-20260301-1200%02d.000000-a.replay", replaysFolder, i), "old")
		}
		home := homeWith(t, files...)
		before, err := filepath.Glob(filepath.Join(home, replaysFolder, "*"))
		require.NoError(t, err)

		s := termtest.Start(t, termtest.Options{Program: "sh", Home: home}, "-c", "ulimit -f "+blocks+`; exec "$PROGRAM" play --duration 1s`)
		assert.NotContains(t, s.WaitFor(resultText, "Q quit"), "view replay")
		s.Send("q")
		assert.Zero(t, s.Wait())
		s.WaitFor("castaways: the replay was not kept")

		after, err := filepath.Glob(filepath.Join(home, replaysFolder, "*"))
		require.NoError(t, err)
		assert.Equal(t, before, after)
		if blocks == "0" {
			s.WaitFor("castaways: the score was not saved")
			assert.JSONEq(t, table, contentOf(t, home, scoresFile))
		}
	}
}

func TestWrongCallsExitWithTwo(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"one of human, easy, normal, hard": {"play", "--p1", "expert"},
		"one of auto, pixel, text":         {"play", "--style", "ascii"},
		"--passengers":                     {"play", "--passengers", "100000"},
		"--duration":                       {"play", "--duration", "0"},
		"unknown command":                  {"paly"},
	} {
		_, stderr, exitCode := runPiped(t, t.TempDir(), args...)
		assert.Contains(t, stderr, want)
		assert.Equal(t, 2, exitCode, args)
	}

	_, stderr, exitCode := runPiped(t, homeWith(t, preferencesFile, "look.style = 3"), "play")
	assert.Contains(t, stderr, "preferences.toml:1: look.style must be one of")
	assert.Equal(t, 2, exitCode)

	s := termtest.Start(t, termtest.Options{}, "play", "--record", "no/such/folder")
	s.AssertRestored()
	assert.Equal(t, 2, s.Wait())
	assert.Contains(t, s.Screen(), "--record: ")
}
