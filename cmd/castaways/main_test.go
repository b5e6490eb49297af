//go:build unix

package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/terminal/termtest"
	"github.com/castaways/castaways/sim"
)

// Where files are, under a test's home folder.
const (
	preferencesFile = ".config/castaways/preferences.toml"
	rulesFile       = ".config/castaways/rules.toml"
	scoresFile      = ".local/share/castaways/scores.json"
	replaysFolder   = ".local/share/castaways/replays"
)

const (
	countdownText = "bring them to the ship"
	menuText      = "How to play"
	resultText    = "rematch"
	focusOut      = "\x1b[O"
)

func TestMain(m *testing.M) {
	termtest.Serve(main)
	// These tests mostly wait for countdowns, so more can run than there are cores.
	if err := flag.Set("test.parallel", "6"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// startRound returns at the countdown of a round on an empty sea.
func startRound(tb testing.TB, options termtest.Options, flags ...string) *termtest.Session {
	tb.Helper()
	empty := []string{"play", "--seed", "7", "--reefs", "0", "--passengers", "0", "--rate", "0"}
	s := termtest.Start(tb, options, append(empty, flags...)...)
	s.WaitFor(countdownText)
	return s
}

// secondsPlayed reads the clock, in the first minute of a round of three.
func secondsPlayed(screen string) int {
	shown := regexp.MustCompile(` 2:(\d\d) `).FindStringSubmatch(screen)
	if shown == nil {
		return 0
	}
	left, _ := strconv.Atoi(shown[1])
	return 60 - left
}

func waitForSeconds(s *termtest.Session, seconds int) {
	s.WaitUntil("the clock to run", func(screen string) bool { return secondsPlayed(screen) >= seconds })
}

// waitForOars waits until the status row says so of each boat.
func waitForOars(s *termtest.Session, first, second string) {
	status := regexp.MustCompile(`^.* ` + first + ` .* ` + second)
	s.WaitUntil("oars "+first+" and "+second, status.MatchString)
}

// recorded leaves the game, and loads the round that it wrote to a file.
func recorded(t *testing.T, s *termtest.Session, name string) *replay.Replay {
	t.Helper()
	s.Send(termtest.CtrlC)
	s.AssertRestored()
	round, err := replay.Load(filepath.Join(s.Home, name))
	require.NoError(t, err)
	require.NoError(t, round.Difference)
	require.False(t, round.Truncated)
	return round
}

func boats(round *replay.Replay) (first, second sim.Boat) {
	return round.Last().Boats[sim.Player1], round.Last().Boats[sim.Player2]
}

// homeWith returns a home folder with files, given as a name, a content, and so on.
func homeWith(t *testing.T, files ...string) string {
	t.Helper()
	home := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(home, files[i])
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(files[i+1]), 0o600))
	}
	return home
}

func contentOf(t *testing.T, home, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(home, name))
	require.NoError(t, err)
	return string(content)
}

// runPiped runs the program with no terminal.
func runPiped(t *testing.T, home string, args ...string) (stdout, stderr string, exitCode int) {
	t.Helper()
	var out, errs strings.Builder
	command := exec.Command(os.Args[0], args...)
	command.Env, command.Stdout, command.Stderr = termtest.Environment(t, home), &out, &errs
	if err := command.Run(); err != nil {
		require.ErrorAs(t, err, new(*exec.ExitError))
	}
	return out.String(), errs.String(), command.ProcessState.ExitCode()
}
