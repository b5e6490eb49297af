package drones

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/board"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/render/grid"
)

func readScenes(path string) (scenes scenes, truncated bool, err error) {
	r, err := film.Load[recordedFrame](context.Background(), path, gameName, nil)
	if err != nil {
		return nil, false, err
	}
	scenes, err = newFilm(r)
	return scenes, r.Truncated, err
}

func TestVersionOneStillOpens(t *testing.T) {
	scenes, truncated, err := readScenes(sampleReplay)
	require.NoError(t, err)
	assert.False(t, truncated)
	require.Len(t, scenes, 31)
	assert.Equal(t, result{Match: 1, Seed: 7, Finished: true, Players: []standing{
		{1, "bot3", 1405, 30, "alive"}, {2, "bot2", -41, 0, "dead"}, {3, "bot1", -159, 80, "alive"},
	}}, resultOf(scenes[30].Frame))
	assert.Len(t, scenes[4].Shots, 3)

	maze, err := loadMaze(sampleMaze)
	require.NoError(t, err)
	assert.Equal(t, maze, scenes[0].Maze)
}

// edited returns a copy of the sample with some of its text replaced.
func edited(t *testing.T, oldAndNew ...string) string {
	t.Helper()
	file, err := os.Open(sampleReplay)
	require.NoError(t, err)
	defer file.Close()
	unzip, err := gzip.NewReader(file)
	require.NoError(t, err)
	text, err := io.ReadAll(unzip)
	require.NoError(t, err)

	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, err = strings.NewReplacer(oldAndNew...).WriteString(zip, string(text))
	require.NoError(t, err)
	require.NoError(t, zip.Close())
	return writeFile(t, packed.String())
}

func TestDamagedReplaysAreRefused(t *testing.T) {
	for want, edit := range map[string][]string{
		"its maze is damaged: line 2": {"$", "K"},
		"its setup is damaged":        {`"match":1`, `"match":"one"`},
		`frame 31 is damaged: "up"`:   {`"east"`, `"up"`}, // the last is looked at first
		"ends before its first frame": {"]}}\n", "]}}\n", "\n", ""},
	} {
		_, _, err := readScenes(edited(t, edit...))
		assert.ErrorContains(t, err, want)
	}
}

func TestAbsurdFramesAreStillDrawn(t *testing.T) {
	scenes, _, err := readScenes(edited(t, `"x":1,`, `"x":-999,`, `"length":9`, `"length":999999999999`,
		`"energy":100`, `"energy":999999999999`, `"energy":80`, `"energy":-5`, "bot1", `\u001b[2J`))
	require.NoError(t, err)
	for _, scene := range scenes {
		g := grid.New(80, 23)
		drawScene(g, scene, film.Shot{})
		assert.Contains(t, g.String(), "?[2J")
	}
}

func TestAFullReplaySkipsToTheEnd(t *testing.T) {
	frame := host.Frame{Maze: rules.GenerateMaze(0), Phase: wire.Game, Players: make([]host.Player, 2)}
	r, err := newRecorder(t.TempDir(), frame, nil)
	require.NoError(t, err)
	r.maxBytes = r.UnpackedBytes() + 1
	for range 5 {
		require.NoError(t, r.add(frame))
	}
	frame.Phase = wire.Gameover
	require.NoError(t, r.add(frame))
	require.NoError(t, r.Close())

	scenes, _, err := readScenes(r.path)
	require.NoError(t, err)
	require.Len(t, scenes, 2)
	assert.Contains(t, scenes[1].News[0], "skipped to the end")
}

func TestTheFullestFrameThatAHostMakesOpens(t *testing.T) {
	frame := host.Frame{Maze: rules.GenerateMaze(0), Phase: wire.Game}
	frame.Taken = slices.Repeat([]board.Pos{{X: 58, Y: 33}}, rules.Width*rules.Height)
	frame.News = slices.Repeat([]string{strings.Repeat("<", wire.MaxName+len(": ")+wire.MaxChat)}, 10)
	r, err := newRecorder(t.TempDir(), frame, nil)
	require.NoError(t, err)
	for _, name := range []string{strings.Repeat("<", wire.MaxName), "a"} { // the most text, and the least
		player := host.Player{Name: name, Color: wire.Color{255, 255, 255}, Offline: true}
		player.Score = -1_000_000
		frame.Players = slices.Repeat([]host.Player{player}, host.MaxRoster)
		require.NoError(t, r.add(frame))
	}
	require.NoError(t, r.Close())
	scenes, _, err := readScenes(r.path)
	require.NoError(t, err)
	assert.Len(t, scenes, 2)
}
