package recording_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/recording"
)

func TestAFileCutAnywhereReadsAsFarAsItGoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "match")
	header := recording.Header{Game: "counting", Seed: 7, Players: []string{"a\nb"}, Setup: []byte(`{"to":100}`)}
	writer, err := recording.Create[int](path, header)
	require.NoError(t, err)
	var frames []int
	for frame := range 100 {
		frames = append(frames, frame)
		require.NoError(t, writer.Append(frame))
	}
	require.NoError(t, writer.Close())

	whole, err := recording.Read[int](path, "counting")
	require.NoError(t, err)
	require.Equal(t, recording.Recording[int]{Header: header, Frames: frames}, whole)

	info, err := os.Stat(path)
	require.NoError(t, err)
	for size := info.Size() - 1; size >= 0; size-- {
		require.NoError(t, os.Truncate(path, size))
		cut, err := recording.Read[int](path, "counting")
		if err != nil {
			require.ErrorContains(t, err, "ends before its first line")
			require.Less(t, size, info.Size()/2)
			continue
		}
		require.True(t, cut.Truncated)
		require.Equal(t, frames[:len(cut.Frames)], append([]int{}, cut.Frames...))
	}
}

func TestAFileOfAnotherKindSaysWhatItIs(t *testing.T) {
	const start = `{"format":"castaways-recording",`
	for lines, want := range map[string]string{
		"hello\n":                     "is not a Castaways recording",
		start + `"version":2}` + "\n": "has format version 2",
		start + `"version":1,"game":"chess"}` + "\n":            `a recording of "chess", not of "counting"`,
		start + `"version":1,"game":"counting"}` + "\n1\ntwo\n": "frame 2 is damaged",
	} {
		var packed bytes.Buffer
		zip := gzip.NewWriter(&packed)
		_, err := zip.Write([]byte(lines))
		require.NoError(t, err)
		require.NoError(t, zip.Close())
		path := filepath.Join(t.TempDir(), "match")
		require.NoError(t, os.WriteFile(path, packed.Bytes(), 0o600))

		_, err = recording.Read[int](path, "counting")
		assert.ErrorContains(t, err, path)
		assert.ErrorContains(t, err, want)
	}
}
