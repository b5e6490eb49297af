package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/submission"
	"github.com/castaways/castaways/cmd/internal/testkit/wine"
)

func TestTheWindowsBuildUnderWine(t *testing.T) {
	t.Parallel()
	arena := wine.Build(t, ".")
	rules, err := os.ReadFile(moment)
	require.NoError(t, err)
	arena.Dir = t.TempDir()
	// Wine has no interpreter, so these give up at once, in words that need double quotes.
	const manifest = `run = 'echo {"turn":0,"error":"sunk at sea"}'`
	require.NoError(t, submission.Files{
		"moment.toml": {Data: rules}, "mine.py": {},
		"class/ana lima/player.toml": {Data: []byte(manifest)}, "class/bia/player.toml": {Data: []byte(manifest)},
	}.Write(arena.Dir))

	expect := func(exitCode int, pattern string, args ...string) {
		t.Helper()
		output, got := arena.Run(t, append(args, "--map=moment.toml", "--start-limit=2m")...)
		assert.Equal(t, exitCode, got, output)
		assert.Regexp(t, pattern, output)
	}
	expect(0, `ana lima forfeited 2 of 2 .*\n.*sunk at sea`,
		"league", "rescue", `class\*`, "--out=results", "--seeds=1", "--no-sandbox")
	expect(0, "4 of the league's 6",
		"league", "rescue", "--class=class", "easy", "--out=results", "--seeds=1", "--no-sandbox", "--update")
	expect(2, "matches no file", "league", "rescue", "class/*/player.py", "--out=results")
	expect(0, "at the start: a  b\n", "match", "rescue", `exec:echo {"turn":0,"error":"a  b"}`, "easy")
	expect(1, "needs absent, which is not installed", "match", "rescue", "exec:absent player.js", "easy")
	expect(1, "as python3, py or python", "match", "rescue", "mine.py", "easy")
}
