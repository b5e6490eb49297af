package snapshot_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/commands"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/frames"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
)

func TestMain(m *testing.M) {
	flag.Bool("update", false, "rewrite the golden frames")
	os.Exit(m.Run())
}

func run(line string, more ...string) (stdout, stderr string, code int) {
	var out, errs strings.Builder
	command := commands.Root()
	command.SetArgs(append(strings.Fields("snapshot "+line), more...))
	command.SetOut(&out)
	command.SetErr(&errs)
	code = cli.Run(command)
	return out.String(), errs.String(), code
}

func printed(t *testing.T, line string) string {
	t.Helper()
	stdout, stderr, code := run(line)
	require.Zero(t, code, stderr)
	require.Empty(t, stderr)
	return stdout
}

func jsonFrames(t *testing.T, line string) (all []frames.Frame) {
	t.Helper()
	for text := range strings.Lines(printed(t, line+" --format json")) {
		var frame frames.Frame
		require.NoError(t, json.Unmarshal([]byte(text), &frame))
		all = append(all, frame)
	}
	return all
}

// After a deliberate change to the rules, the simulation or the bots, run this package's tests with -update.
func TestASeedGivesTheGoldenBytes(t *testing.T) {
	for name, line := range map[string]string{
		"sea.txt":     "--seed 7 --frames 2 --every 10s",
		"sea.jsonl":   "--seed 0 --frames 2 --every 10s --max-passengers 5 --format json",
		"round.txt":   "--seed 7 --frames 2 --every 30s --p1 hard --p2 easy",
		"round.jsonl": "--seed 7 --frames 2 --every 30s --p1 hard --p2 easy --max-passengers 10 --format json",
	} {
		path, got := filepath.Join("../../../../testdata/snapshot", name), printed(t, line)
		if flag.Lookup("update").Value.String() == "true" {
			require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
		}
		want, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(want), got, name)
	}
}

func TestTheDefaultIsThirtyTextFramesAndShowsItsSeed(t *testing.T) {
	output := printed(t, "")
	lines := strings.Split(strings.TrimSuffix(output, "\n"), "\n")
	require.Len(t, lines, 30*31)
	for i, line := range lines {
		if i%31 == 0 {
			require.Regexp(t, fmt.Sprintf(`^t=%ds seed=\d+ passengers=\d+$`, i/31), line)
		} else {
			require.Len(t, line, 120)
		}
	}
	seed := strings.TrimPrefix(strings.Fields(output)[1], "seed=")
	assert.Equal(t, output, printed(t, "--seed "+seed))
}

func TestFramesFallOnWholeTicksAndStopWithTheRound(t *testing.T) {
	for line, want := range map[string][]float64{
		"--frames 3 --every 505ms":                     {0, 0.5, 1},
		"--frames 2 --every 1ms":                       {0, 1.0 / 60},
		"--p1 easy --p2 HARD --duration 4s --every 2s": {0, 2, 4},
		"--p1 easy --p2 hard --duration 5s --every 3s": {0, 3, 5},
	} {
		var times []float64
		for _, frame := range jsonFrames(t, line) {
			times = append(times, frame.T)
		}
		assert.Equal(t, want, times, line)
	}
}

func TestZeroWorks(t *testing.T) {
	assert.Empty(t, jsonFrames(t, "--passengers 0 --rate 0 --seed 0")[29].Passengers)
	assert.NotEmpty(t, jsonFrames(t, "--passengers 0 --seed 0")[29].Passengers)

	still := jsonFrames(t, "--speed 0 --rate 0 --reefs 0 --no-ship")
	assert.Equal(t, still[0].Passengers, still[29].Passengers)
	assert.Empty(t, still[0].Reefs)
	assert.Nil(t, still[0].Ship)
}

func TestReplayChangesNoFrame(t *testing.T) {
	for _, line := range []string{"--seed 3 --frames 5", "--seed 3 --frames 5 --p1 normal --p2 hard"} {
		path := filepath.Join(t.TempDir(), "round")
		stdout, _, code := run(line, "--record", path)
		assert.Zero(t, code)
		assert.Equal(t, printed(t, line), stdout)
		assert.FileExists(t, path)
	}
	stdout, stderr, code := run("--record", filepath.Join(t.TempDir(), "no", "folder"))
	assert.Equal(t, 1, code)
	assert.Contains(t, stderr, "--record: ")
	assert.Empty(t, stdout)
}

func TestRecordingSaysWhenTheRoundIsUnfinished(t *testing.T) {
	line := "--p1 easy --p2 easy --duration 5s --every 2s --record " + os.DevNull + " --frames"
	_, stderr, _ := run(line, "3")
	assert.Equal(t, "The round is unfinished: the replay stops at t=4s. --frames 4 records all of it.\n", stderr)
	_, stderr, _ = run(line, "4")
	assert.Empty(t, stderr)
}

func TestEveryModeTakesOneToFourBoatsAndIsRecordedExactly(t *testing.T) {
	seats := []string{
		"--p1 none --p2 rival10", "--p1 rival1 --p2 hard", "--p1 easy --p2 none --p3 rival9 --p4 rival4",
		"--p1 rival5 --p2 rival6 --p3 rival7 --p4 rival8",
	}
	path := filepath.Join(t.TempDir(), "round")
	for _, mode := range sim.Modes() {
		for others, flags := range seats {
			line := fmt.Sprintf("--seed 5 --duration 8s --every 8s --mode %s %s", mode, flags)
			last := jsonFrames(t, line+" --record "+path)[1]
			assert.Len(t, last.Boats, others+1, line)
			assert.Zero(t, *last.TimeLeft, line)
			assert.Equal(t, mode, last.Mode, line)

			r, err := replays.Open(t.Context(), path, nil)
			require.NoError(t, err)
			assert.NoError(t, r.Difference(), line)
			assert.Equal(t, mode, r.Setup.Mode)
		}
	}
}

func TestAReplayIsWholeThoughNobodyReadsTheFrames(t *testing.T) {
	path := filepath.Join(t.TempDir(), "round")
	command := commands.Root()
	command.SetArgs(append(strings.Fields("snapshot --p1 hard --p2 easy --duration 20s --frames 999 --record"), path))
	command.SetOut(&closingPipe{left: 1})
	require.NoError(t, command.Execute())
	r, err := replays.Read(t.Context(), path, nil)
	require.NoError(t, err)
	assert.False(t, r.Truncated)
	assert.Equal(t, sim.Ticks(20), r.End())
}

// closingPipe accepts a few writes.
type closingPipe struct{ left int }

func (p *closingPipe) Write(data []byte) (int, error) {
	if p.left--; p.left < 0 {
		return 0, syscall.EPIPE
	}
	return len(data), nil
}

func TestFramesStream(t *testing.T) {
	command := commands.Root()
	command.SetArgs([]string{"snapshot", "--frames", "1000000000"})
	command.SetOut(&closingPipe{left: 3})
	command.SilenceErrors, command.SilenceUsage = true, true
	assert.ErrorIs(t, command.Execute(), syscall.EPIPE)
}

func TestASmallSeaIsNotRefusedForAMaximumThatWasNotGiven(t *testing.T) {
	const sea = "--width 10 --height 5 --no-ship --reefs 0 --passengers 5 --seed 1 --frames 3 --every 1m"
	assert.Equal(t, printed(t, sea+" --max-passengers 38"), printed(t, sea))
}

func TestBadInputNamesTheFlagAndWhatIsAllowed(t *testing.T) {
	cases := map[string]string{
		"--format xml":                       `"--format" flag: must be one of text, json`,
		"--colour":                           "unknown flag: --colour",
		"--every 5":                          `"--every" flag: must be a time with its unit`,
		"--seed 9007199254740992":            `"--seed" flag: must be a whole number from 0 to 9007199254740991`,
		"--passengers 5000":                  `--passengers must be at most \d+, not 5000`,
		"--max-passengers 2000000":           `--max-passengers must be at most \d+, not 2000000`,
		"--passengers 9 --max-passengers 8":  "--passengers must be at most the maximum of 8",
		"--reefs 1000":                       `--reefs .* only \d+ of 1000 find room`,
		"--width 10 --height 5 --reefs 0":    "your --height, --reefs, --width, a default does not fit: --max",
		"100":                                "use --frames",
		"--mode storm":                       "must be one of calm, gale, survival, crew",
		"--chart nowhere":                    "neither a file nor one of first-strokes",
		"--chart first-strokes --width 20":   "with your --width, the chart first-strokes does not fit",
		"--set boat.hull=0":                  "boat.hull must be a whole number from 1 to 9",
		"--set hull=1":                       `did you mean boat.hull\?`,
		"--set 5":                            "must be KEY=VALUE",
		"--set passengers.speed=1 --speed 2": "--speed and --set both",
		"--set sea.reefs=1000":               "--set sea.reefs must be lower",
		"--p1 easy":                          "both --p1 and --p2",
		"--p1 human --p2 easy":               `"--p1" flag: must be one of easy, normal, hard`,
		"--p1 easy --p2 easy --no-ship":      "--no-ship ",
		"--p1 easy --p2 easy --width 12":     `--width must be at least \d+`,
		"--duration 10s":                     "--duration .* needs --p1 and --p2",
		"--config there-is-no-such-one.toml": "there-is-no-such-one.toml",
	}
	cases["--width 10 --height 5 --reefs 0 --passengers 50"] = `^castaways: --passengers must be at most \d+, not 50`
	const numbers = "seed rate speed passengers max-passengers reefs width height frames every"
	for name := range strings.FieldsSeq(numbers) {
		for _, value := range []string{"-1", "NaN", "Inf", "1e99", "99999999999999999999", "many", ""} {
			cases["--"+name+"="+value] = `"--` + name + `" flag: must be .*from \d.* to \d`
		}
	}
	for line, want := range cases {
		stdout, stderr, code := run(line)
		assert.Equal(t, 2, code, line)
		assert.Regexp(t, want, stderr, line)
		assert.Empty(t, stdout, line)
	}
}
