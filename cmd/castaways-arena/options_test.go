package main

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/commands"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
)

func TestTwoGamesMayEachHaveAMode(t *testing.T) {
	games := catalog()
	tanks := &games.Refereed[2]
	tanks.Options = append(tanks.Options, game.Option{Name: "mode", Choices: []string{"duel", "siege"}})
	match := func(args ...string) error {
		root := commands.Root(games)
		root.SetOut(io.Discard)
		root.SetErr(io.Discard)
		root.SetArgs(append([]string{"match"}, args...))
		return root.Execute()
	}
	assert.NoError(t, match("tanks", "easy", "hard", "--mode", "Siege"))
	assert.NoError(t, match("--mode", "gale", "rescue", "easy", "--map", "sprint"))
	assert.EqualError(t, match("tanks", "easy", "hard", "--mode=gale"), `--mode must be one of duel, siege, not "gale"`)
	assert.ErrorContains(t, match("rescue", "easy", "--mode", "siege"), "must be one of calm, gale")
	assert.ErrorContains(t, match("race", "easy", "hard", "--mode", "gale"), "not for race")
}
