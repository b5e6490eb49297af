package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/internal/winetest"
)

func TestTheWindowsBuildUnderWine(t *testing.T) {
	t.Parallel()
	arena := winetest.Build(t, ".")
	rules, err := os.ReadFile(moment)
	require.NoError(t, err)
	arena.Dir = t.TempDir()
	// Wine has no interpreter, so these give up at once, in words that need double quotes.
	const manifest = `run = 'echo {"turn":0,"error":"sunk at sea"}'`
	require.NoError(t, submission.Files{
		"moment.toml": {Data: rules}, "mine.py": {},
		"class/ana lima/player.toml": {Data: []byte(manifest)}, "class/bia/player.toml": {Data: []byte(manifest)},
	}.Write(arena.Dir))

	for _, c := range []struct {
		args     []string
		exitCode int
		output   string
	}{
		{[]string{"league", "rescue", `class\*`, "--out=results", "--seeds=1"}, 0, `ana lima forfeited 2 of 2 .*\n.*sunk at sea`},
		{[]string{"league", "rescue", "--class=class", "easy", "--out=results", "--seeds=1", "--update"}, 0, "4 of the league's 6"},
		{[]string{"league", "rescue", "class/*/player.py", "--out=results"}, 2, "matches no file"},
		{[]string{"match", "rescue", `exec:echo {"turn":0,"error":"a  b"}`, "easy"}, 0, "at the start: a  b\n"},
		{[]string{"match", "rescue", "exec:absent player.js", "easy"}, 1, "needs absent, which is not installed"},
		{[]string{"match", "rescue", "mine.py", "easy"}, 1, "as python3, py or python"},
	} {
		output, exitCode := arena.Run(t, append(c.args, "--map=moment.toml", "--start-limit=2m")...)
		assert.Equal(t, c.exitCode, exitCode, output)
		assert.Regexp(t, c.output, output)
	}
}
