package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

// storedLines returns the lines of a game's sample replay.
func storedLines(tb testing.TB, name string) []string {
	tb.Helper()
	packed, err := os.ReadFile("../../testdata/formats/" + name + ".replay")
	require.NoError(tb, err)
	zip, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(tb, err)
	text, err := io.ReadAll(zip)
	require.NoError(tb, err)
	return strings.SplitAfter(string(text), "\n")
}

// packReplay writes a header, and then the same frame many times.
func packReplay(tb testing.TB, header, frame string, times int) string {
	tb.Helper()
	member := func(text string) []byte {
		var packed bytes.Buffer
		zip := gzip.NewWriter(&packed)
		_, err := io.WriteString(zip, text)
		require.NoError(tb, err)
		require.NoError(tb, zip.Close())
		return packed.Bytes()
	}
	path := filepath.Join(tb.TempDir(), "edited.replay")
	require.NoError(tb, os.WriteFile(path, append(member(header), bytes.Repeat(member(frame), times)...), 0o600))
	return path
}

func gameNamed(name string) game.Game {
	for _, r := range catalog().Refereed {
		if r.Name == name {
			return r.Game
		}
	}
	return catalog().Others[0]
}

func TestSmallFilesThatUnpackToMuchAreRefusedCheaply(t *testing.T) {
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	long := `"` + strings.Repeat("a", 30_000) + `"`
	noted := func(note string) string {
		frame := strings.TrimSuffix(storedLines(t, "race-v1")[1], "}\n")
		return frame + `,"notes":` + list(note, 4000) + "}\n"
	}
	for _, bomb := range []struct {
		game, frame string
		times       int
		want        string
	}{
		{"tanks", `{"tanks":[` + strings.Repeat("{},", 300_000), 100, "longer than the limit"},
		{"tanks", `{"tanks":` + list("{}", 5000) + "}\n", 3000, "a list in it is longer"},
		{"tanks", `{"tanks":` + list("{}", 100) + "}\n", 3000, "past the game's limit"},
		{"tanks", `{"tanks":` + list(`{"sensors":{"radar":`+list("{}", 42)+"}}", 7) + "}\n", 3000, "left out"},
		{"tanks", `{"tanks":[{"command":{"doing":` + long + "}}]}\n", 3000, "past the game's limit"},
		{"tanks", "{}\n", 4000, "limit of 3001 frames"},
		{"race", `{"cars":[` + strings.Repeat("{},", 300_000), 100, "longer than the limit"},
		{"race", `{"reason":` + long + "}\n", 2000, "past the game's limit"},
		{"race", strings.Repeat("{}\n", 1000), 400, "limit of 20003 frames"},
		{"race", noted(`{}`), 80, "is damaged"},
		{"race", noted(`{"step":0,"seat":3,"turn":1,"move":[0,1]}`), 80, "note 1 is damaged"},
		{"drones", `{"players":[` + strings.Repeat("{},", 300_000), 100, "longer than the limit"},
		{"drones", `{"players":` + list(`{"name":"aaaaaaaaaaaa"}`, 500) + "}\n", 5000, "left out"},
		{"drones", `{"taken":` + list("{}", 2000) + "}\n", 10_000, "left out"},
		{"drones", `{"news":[` + long + "]}\n", 3000, "past the game's limit"},
	} {
		path := packReplay(t, storedLines(t, bomb.game+"-v1")[0], bomb.frame, bomb.times)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := gameNamed(bomb.game).Open(t.Context(), path)
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, bomb.want, "%s: %.40s", bomb.game, bomb.frame)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(100<<20), "%s: %.40s", bomb.game, bomb.frame)
	}
}

// FuzzReplays edits the text within the packing. Whatever opens must be drawn.
func FuzzReplays(f *testing.F) {
	for _, sample := range []string{"race-v1", "race-v1-notes", "tanks-v1", "drones-v1"} {
		lines := storedLines(f, sample)
		name, _, _ := strings.Cut(sample, "-")
		f.Add(name, lines[0], strings.Join(lines[1:5], ""))
	}
	f.Fuzz(func(t *testing.T, name, header, frames string) {
		shown, _, err := gameNamed(name).Open(t.Context(), packReplay(t, header, frames, 1))
		if err != nil {
			require.ErrorContains(t, err, "edited.replay")
			return
		}
		for frame := range shown.Span().End {
			for _, can := range []tui.Abilities{{}, {Unicode: true, Colors: 256}} {
				shot := film.Shot{Frame: frame, Focus: frame, Notes: film.BriefNotes, Abilities: can}
				shown.Draw(grid.New(60+20*(frame%2), 18+9*(frame%2)), shot)
			}
		}
	})
}
