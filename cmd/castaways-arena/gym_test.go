package main

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/testkit/needs"
	"github.com/castaways/castaways/sim"
)

// gymKit writes the kit and our scripts for it into a new folder, and returns a way to run Python there.
func gymKit(tb testing.TB) (dir string, python func(args ...string) string) {
	tb.Helper()
	interpreter := needs.Program(tb, cmp.Or(os.Getenv("CASTAWAYS_PYTHON"), "python3"))
	const hasGymnasium = "import importlib.util; assert importlib.util.find_spec('gymnasium')"
	if err := exec.CommandContext(tb.Context(), interpreter, "-c", hasGymnasium).Run(); err != nil {
		require.NotEqual(tb, "true", os.Getenv("CI"), "CI must install gymnasium")
		tb.Skip("needs gymnasium, which is not installed; CASTAWAYS_PYTHON may name a Python that has it")
	}
	dir = tb.TempDir()
	require.NoError(tb, os.CopyFS(dir, os.DirFS("../../testdata/gym")))
	require.NoError(tb, exec.CommandContext(tb.Context(), program, "kit", "rescue", "gym", dir).Run())
	return dir, func(args ...string) string {
		command := exec.CommandContext(tb.Context(), interpreter, args...)
		command.Dir, command.Env = dir, append(os.Environ(), "OMP_NUM_THREADS=1")
		output, err := command.CombinedOutput()
		require.NoError(tb, err, "%s", output)
		return string(output)
	}
}

func TestTheGymKit(t *testing.T) {
	t.Parallel()
	dir, python := gymKit(t)
	assert.Regexp(t, `Ran [1-9]\d* tests`, python("-m", "unittest", "test_kit"))

	// Those tests leave episodes behind, each with its scores.
	for _, mode := range []string{"calm", "gale", "survival"} {
		saved, err := replays.Open(t.Context(), filepath.Join(dir, mode+".replay"), func(float64) {})
		require.NoError(t, err)
		var end sim.View
		saved.View(saved.End(), &end)
		scores, err := os.ReadFile(filepath.Join(dir, mode+".scores"))
		require.NoError(t, err)
		assert.Equal(t, string(scores), fmt.Sprint(end.Boats[0].Score, end.Boats[1].Score), mode)
		require.NoError(t, saved.Simulate(nil))
		assert.NoError(t, saved.Difference(), mode)
	}
}

// Kits that users have, and players that they have trained, rely on every byte of this.
func TestTheFirstVersionOfThePipeIsStillSpoken(t *testing.T) {
	t.Parallel()
	sample, err := os.ReadFile("../../testdata/formats/gym-v1.txt")
	require.NoError(t, err)
	words := map[string][]string{} // by the sign that starts their line
	for line := range strings.Lines(string(sample)) {
		sign, rest, _ := strings.Cut(line, " ")
		words[sign] = append(words[sign], strings.Fields(rest)...)
	}
	requests, err := hex.DecodeString(strings.Join(words[">"], ""))
	require.NoError(t, err)

	command := exec.CommandContext(t.Context(), program, words["$"]...)
	command.Dir, command.Stdin, command.Stderr = t.TempDir(), bytes.NewReader(requests), t.Output()
	replies, err := command.Output()
	require.NoError(t, err)
	assert.Equal(t, strings.Join(words["<"], ""), hex.EncodeToString(replies))
	assert.FileExists(t, filepath.Join(command.Dir, "a.replay"))
}

// BenchmarkGym steps 64 seas without a rival from Python, and counts the processor time of both programs.
func BenchmarkGym(b *testing.B) {
	for _, ticks := range []string{"1", "6"} {
		b.Run("ticks="+ticks, func(b *testing.B) {
			_, python := gymKit(b)
			for b.Loop() {
				rate, err := strconv.ParseFloat(strings.TrimSpace(python("speed.py", ticks)), 64)
				require.NoError(b, err)
				b.ReportMetric(rate, "steps/CPU-s")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}
