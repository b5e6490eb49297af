//go:build unix

package drones

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

func TestMain(m *testing.M) {
	termtest.Serve(func() { os.Exit(cli.Run(arena())) })
	os.Exit(m.Run())
}

func TestWatchingALiveMatch(t *testing.T) {
	for name, leave := range map[string]func(*termtest.Session){
		"Q":       func(s *termtest.Session) { s.Send("q") },
		"Ctrl-C":  func(s *termtest.Session) { s.Send(termtest.CtrlC) },
		"SIGTERM": func(s *termtest.Session) { s.Signal(syscall.SIGTERM) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := termtest.Start(t, termtest.Options{Width: 80, Height: 24},
				"drones", "serve", freePort, "--ready=0s", "--seed=7", "--bots=2", "--watch")
			s.WaitFor("Game: ", "match 1  seed 7", "127.0.0.1:", "bot1 joined", "bot2 joined", "▄")
			leave(s)
			assert.Zero(t, s.Wait())
			s.AssertRestored()
			s.WaitFor("Listening on", "Match 1, seed 7, stopped early", "bot1", "bot2")
		})
	}
}

func TestWatchingNeedsATerminal(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{Env: []string{"TERM=dumb"}, Width: 200, Height: 24}, "drones", "serve",
		freePort, "--watch")
	assert.Equal(t, 1, s.Wait())
	s.WaitFor("leave out --watch")
}

func TestWatchingAReplay(t *testing.T) {
	t.Parallel()
	path, err := filepath.Abs(sampleReplay)
	require.NoError(t, err)
	s := termtest.Start(t, termtest.Options{Env: []string{"LC_ALL=C", "NO_COLOR=1"}}, "replay", path)
	s.WaitFor("seed 7")
	s.Send(termtest.End)
	s.WaitFor("Gameover: bot3 wins", "1405", "bot3 shot down bot2", "#####")
	s.Send("q")
	s.AssertRestored()
}

func TestWatchingWhatAKilledServerLeft(t *testing.T) {
	t.Parallel()
	whole, err := os.ReadFile(sampleReplay)
	require.NoError(t, err)
	s := termtest.Start(t, termtest.Options{}, "replay", writeFile(t, string(whole[:len(whole)-100])))
	s.WaitFor("cut short", "bot1")
}
