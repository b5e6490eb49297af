package drones

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// unread returns a writer that waits until the test is over, like a terminal after Ctrl-S.
func unread(t *testing.T) io.Writer {
	t.Helper()
	reader, writer := io.Pipe()
	t.Cleanup(func() { reader.Close() })
	return writer
}

func serveTo(ctx context.Context, stdout, stderr io.Writer, flags ...string) int {
	root := arena()
	root.SetArgs(append([]string{"drones", "serve", freePort, "--ready=0s", "--gameover=0s", "--game=100ms"}, flags...))
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetContext(ctx)
	return cli.Run(root)
}

// The two servers run side by side, as each waits a second for its reader before it leaves.
func TestAnUnreadOutputHoldsUpNeitherMatchesNorCtrlC(t *testing.T) {
	t.Parallel()
	var results, log output
	ctx, interrupt := context.WithCancel(t.Context())
	exits := make(chan int, 2)
	go func() { exits <- serveTo(t.Context(), &results, unread(t), "--matches=2", "--format=json") }()
	go func() { exits <- serveTo(ctx, unread(t), &log) }()

	log.await(t, `match 3,`)
	interrupt()
	assert.Zero(t, <-exits)
	assert.Zero(t, <-exits)
	assert.Equal(t, 2, strings.Count(results.String(), `"finished":true`))
}

func TestAFailedReplayCostsOnlyAWarning(t *testing.T) {
	var out, log strings.Builder
	dir := filepath.Join(t.TempDir(), "gone")
	scorer := scorekeeper{out: &out, log: &log, recordDir: dir}
	maze := rules.GenerateMaze(0)
	playMatch := func() {
		for _, phase := range []wire.Phase{wire.Game, wire.Game, wire.Gameover} {
			frame := host.Frame{Maze: maze, Phase: phase, Players: []host.Player{{Name: "Ana"}}}
			require.NoError(t, scorer.follow(frame))
		}
	}
	playMatch()
	assert.Contains(t, out.String(), "Ana")
	assert.NotContains(t, out.String(), "Recorded")

	require.NoError(t, os.Mkdir(dir, 0o700))
	playMatch()
	playMatch()
	assert.Equal(t, 1, strings.Count(log.String(), "warning"))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 2, "neither takes the other's name")
}
