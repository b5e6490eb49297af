package film_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/film"
)

const start = `{"format":"castaways-recording",`

func TestAFileCutAnywhereReadsAsFarAsItGoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match")
	header := film.Header{Version: 1, Game: "counting", Seed: 7, Players: []string{"a\nb"},
		Setup: []byte(`{"to":100}`)}
	writer, err := film.Create[int](path, header)
	require.NoError(t, err)
	var frames []int
	for frame := range 100 {
		frames = append(frames, frame)
		require.NoError(t, writer.Append(frame))
	}
	require.NoError(t, writer.Close())

	whole, err := film.Load[int](t.Context(), path, "counting", nil)
	require.NoError(t, err)
	require.Equal(t, film.Replay[int]{Header: header, Frames: frames}, whole)

	info, err := os.Stat(path)
	require.NoError(t, err)
	for size := info.Size() - 1; size >= 0; size-- {
		require.NoError(t, os.Truncate(path, size))
		cut, err := film.Load[int](t.Context(), path, "counting", nil)
		if err != nil {
			require.Regexp(t, "ends before its first (line|frame)", err.Error())
			require.Less(t, size, info.Size()/2)
			continue
		}
		require.True(t, cut.Truncated)
		require.Equal(t, frames[:len(cut.Frames)], cut.Frames)
	}
}

func TestAFileOfAnotherKindSaysWhatItIs(t *testing.T) {
	for lines, want := range map[string]string{
		"hello\n": "is not a Castaways replay",
		start + `"version":2,"game":"counting"}` + "\n":         "has format version 2",
		start + `"version":1,"game":"chess"}` + "\n":            `a replay of "chess", not of "counting"`,
		start + `"version":1,"game":"counting"}` + "\n1\ntwo\n": "frame 2 is damaged",
		start + `"version":1,"game":"counting"}` + "\n":         "ends before its first frame",
	} {
		path := pack(t, lines)
		_, err := film.Load[int](t.Context(), path, "counting", nil)
		assert.ErrorContains(t, err, path)
		assert.ErrorContains(t, err, want)
	}
}

func TestASmallFileOfEndlessFramesIsRefused(t *testing.T) {
	atTheLimit := start + `"version":1,"game":"counting"}` + "\n" + strings.Repeat("0\n", 500_000)
	r, err := film.Load[int](t.Context(), pack(t, atTheLimit), "counting", nil)
	require.NoError(t, err)
	assert.Len(t, r.Frames, 500_000)

	_, err = film.Load[int](t.Context(), pack(t, atTheLimit+"0\n"), "counting", nil)
	assert.ErrorContains(t, err, "more than the limit of 500000 frames")
}

// tank is a frame that takes far more memory than its shortest JSON.
type tank struct{ Sensors [][40]int }

func (tank) ReplayLimits() film.Limits { return film.Limits{Frames: 3000} }

func TestAGamesOwnLimitsAndTheMemoryOfItsFramesAreHeldTo(t *testing.T) {
	const header = start + `"version":1,"game":"tanks"}` + "\n"
	_, err := film.Load[tank](t.Context(), pack(t, header+strings.Repeat("{}\n", 3001)), "tanks", nil)
	assert.ErrorContains(t, err, "more than the limit of 3000 frames")

	hollow := `{"sensors":[` + strings.Repeat("[],", 4000) + "[]]}\n"
	_, err = film.Load[tank](t.Context(), pack(t, header+strings.Repeat(hollow, 1000)), "tanks", nil)
	assert.ErrorContains(t, err, "frame 4 is damaged: too much is left out")
}

func TestADamagedEndIsRefusedBeforeTheRestIsDecoded(t *testing.T) {
	path := pack(t, start+`"version":1,"game":"counting"}`+"\n1\n2\nx\n")
	_, err := film.Load[int](t.Context(), path, "counting", func(float64) { t.Error("a frame was decoded") })
	assert.ErrorContains(t, err, "frame 3 is damaged")
}

func TestLoadingReportsProgressAndCanBeLeft(t *testing.T) {
	path := pack(t, start+`"version":1,"game":"counting"}`+"\n1\n2\n3\n4\n")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var shares []float64
	_, err := film.Load[int](ctx, path, "counting", func(share float64) {
		if shares = append(shares, share); share == 0.5 {
			cancel()
		}
	})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, []float64{0.25, 0.5}, shares)
}

func FuzzAnyLinesAreReadOrRefused(f *testing.F) {
	f.Add(start + `"version":1,"game":"tanks","players":["a\"]"]}` + "\n" + `{"sensors":[[1,2]]}` + "\n{}")
	f.Fuzz(func(t *testing.T, lines string) {
		if r, err := film.Load[tank](t.Context(), pack(t, lines), "tanks", nil); err == nil {
			assert.Len(t, r.Frames, strings.Count(lines, "\n")-1)
		}
	})
}

func TestAWriterKnowsItsUnpackedSize(t *testing.T) {
	writer, err := film.Create[string](filepath.Join(t.TempDir(), "match"), film.Header{})
	require.NoError(t, err)
	header := writer.UnpackedBytes()
	require.NoError(t, writer.Append("one"))
	assert.Equal(t, len(`"one"`+"\n"), writer.UnpackedBytes()-header)
	require.NoError(t, writer.Close())
}

// pack returns the path of a gzipped file.
func pack(t *testing.T, lines string) string {
	t.Helper()
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, err := zip.Write([]byte(lines))
	require.NoError(t, err)
	require.NoError(t, zip.Close())
	path := filepath.Join(t.TempDir(), "match")
	require.NoError(t, os.WriteFile(path, packed.Bytes(), 0o600))
	return path
}
