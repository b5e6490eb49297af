//go:build unix

package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/sim"
)

func TestWatchShowsTheMatchAndThenItsResult(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{},
		"match", "rescue", "easy", "hard", "--map", "sprint", "--seed", "1", "--watch")
	s.WaitFor("easy", "hard", "quit")
	s.Send("q")
	assert.Zero(t, s.Wait())
	s.AssertRestored()
	s.WaitFor("rescue on sprint, seed 1", "won")
}

func TestAnyGamesLeagueMatchCanBeWatched(t *testing.T) {
	for _, game := range catalog().Refereed {
		t.Run(game.Name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			league := program + " league " + game.Name + " easy hard --seeds 1 --out " + dir
			if game.Name == "rescue" {
				league += " --map sprint"
			}
			run(t, league)
			s := termtest.Start(t, termtest.Options{}, "replay", filepath.Join(dir, "matches", "2-hard-vs-easy.replay"))
			s.WaitFor("easy", "hard", "quit")
			s.Send("q")
			assert.Zero(t, s.Wait())
		})
	}
}

func TestARescueMatchIsAReplayOfTheGameItself(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "match.replay")
	played := results(t, program+" match rescue normal "+players+"crashes.sh --map sprint --seed 3 --record "+path)

	round, err := replays.Open(t.Context(), path, nil)
	require.NoError(t, err)
	require.NoError(t, round.Difference(), "its commands must give the same round again")
	assert.Equal(t, []string{"normal", "crashes.sh"}, round.Names)
	var last sim.View
	round.View(round.End(), &last)
	assert.True(t, last.Over())
	assert.Equal(t, played[0].Score, last.Boats[0].Score)
}
