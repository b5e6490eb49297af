package replay_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/frames"
	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/viewer"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

func unpack(tb testing.TB, path string) string {
	tb.Helper()
	packed, err := os.ReadFile(path)
	require.NoError(tb, err)
	zip, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(tb, err)
	text, err := io.ReadAll(zip)
	require.NoError(tb, err)
	return string(text)
}

func loadText(t *testing.T, text string) (*replay.Replay, error) {
	t.Helper()
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	_, _ = io.WriteString(zip, text)
	require.NoError(t, zip.Close())
	path := filepath.Join(t.TempDir(), "edited.replay")
	require.NoError(t, os.WriteFile(path, packed.Bytes(), 0o600))
	return replay.Load(path)
}

// edit changes a line of a recording, and says what that should lead to.
type edit struct {
	line                       int // the header is 0
	pattern, replacement, want string
}

func (e edit) load(t *testing.T, text string) (*replay.Replay, error) {
	t.Helper()
	lines := strings.SplitAfter(text, "\n")
	place := regexp.MustCompile(e.pattern).FindStringIndex(lines[e.line])
	require.NotNil(t, place, e.pattern)
	lines[e.line] = lines[e.line][:place[0]] + e.replacement + lines[e.line][place[1]:]
	return loadText(t, strings.Join(lines, ""))
}

func twoSeconds(tb testing.TB) string {
	tb.Helper()
	path, _ := recordBots(tb, sim.DefaultRules(), 120)
	return unpack(tb, path)
}

func TestOtherReleasesRecordingsAreExactIfTheyPlayTheSame(t *testing.T) {
	text := twoSeconds(t)
	for _, e := range []edit{
		{line: 0, pattern: `"boat.mass":[\d.]+,`},
		{line: 0, pattern: `"boat.mass"`, replacement: `"sea.whales":3,"boat.mass"`},
		{line: 3, pattern: `"tick"`, replacement: `"weather":"fair","tick"`},
	} {
		round, err := e.load(t, text)
		require.NoError(t, err)
		assert.NoError(t, round.Difference)
	}
}

func TestTheFirstDifferenceIsNamedAndTheTrackPlays(t *testing.T) {
	text := twoSeconds(t)
	for _, e := range []edit{
		{0, `"seed":18`, `"seed":19`, `^at t=0s, the reefs or the ship`},
		{0, `"passengers.initial":\d+`, `"passengers.initial":3`, `^at t=0s \(tick 0\), the number at sea is \d+ in the recording, but 3 in`},
		{0, `"boat.cruise_speed":[\d.]+`, `"boat.cruise_speed":40`, `player 1's (position|velocity) is \{X:`},
		{0, `"rescue.duration":[\d.]+`, `"rescue.duration":1`, `^at t=1.2s \(tick 72\)`},
		{0, `"passengers.maximum":\d+`, `"passengers.maximum":1`, `cannot be set up again: passengers.initial must be`},
		{0, `"seed":18,(.*)"rules":\{`, `"seed":19,"setup":{"rules":{"\u001b[2J":1,`, `in this release, \?\[2J is not a rule`},
		{4, `"commands":\["\d+"`, `"commands":["111111111111"`, `^at t=0.6s \(tick 36\), player 1's`},
		{5, `"score":\d+`, `"score":999`, `^at t=0.8s \(tick 48\), player 1's score is 999 in the recording, but \d+ in the simulation$`},
		{5, `"x":\[\d+`, `"x":[-16`, `passenger \d+'s position is \{X:-1 `},
		{6, `"checksum":\d+`, `"checksum":1`, `^at t=1s \(tick 60\), a position or a velocity differs by less`},
		{6, `"checksum"`, `"events":[{"kind":"whale","tick":55,"player":1}],"checksum"`, `the list of events is \["whale"`},
	} {
		round, err := e.load(t, text)
		require.NoError(t, err, e.replacement)
		require.Error(t, round.Difference, e.replacement)
		assert.Regexp(t, e.want, round.Difference.Error())
		assert.Contains(t, round.Notice(), "recorded track")
		assert.Equal(t, 3, playAll(t, round))
	}
}

func TestDamageIsRefusedWithItsPlace(t *testing.T) {
	text := twoSeconds(t)
	for _, e := range []edit{
		{0, `"rescue"`, `"race"`, `a recording of "race"`},
		{0, `"version":1`, `"version":2`, "format version 2"},
		{0, `"rules":`, `"rules":7,"old":`, "the setup is damaged"},
		{0, `"radius":[\d.]+`, `"radius":1e30`, "no sea can hold"},
		{0, `"reefs":\[`, `"reefs":[` + strings.Repeat("{},", 2000), "the limit is 2000"},
		{1, `"tick":0`, `"tick":-5`, "frame 1 is damaged"},
		{3, `"tick":24`, `"tick":12`, "frame 3 is damaged: tick 12 cannot follow tick 12"},
		{11, `"tick":120`, `"tick":9000000000000000000`, "frame 11 is damaged"},
		{3, `"x":\[\d+,`, `"x":[`, "differ in length"},
		{3, `"x":\[\d+`, `"x":[1e99`, "frame 3 is damaged"},
		{3, `"build":\[\d`, `"build":[3`, "unknown build"},
		{3, `"boats":\[`, `"boats":[{},`, "two boats throughout"},
		{3, `"heading":\d+`, `"heading":16`, "out of range"},
		{3, `"oars":-?\d`, `"oars":2`, "out of range"},
		{3, `"state":"\w+"`, `"state":"flying"`, "out of range"},
		{3, `"commands":\["\d`, `"commands":["`, "one command"},
		{3, `"commands":\["\d\d`, `"commands":["50`, "one command"},
		{3, `"checksum"`, `"events":[{"kind":"ram","player":3}],"checksum"`, "who has no boat"},
	} {
		_, err := e.load(t, text)
		assert.ErrorContains(t, err, e.want, e.replacement)
		assert.ErrorContains(t, err, "edited.replay")
	}
}

// playAll draws and prints a replay, and returns how many seconds it printed.
func playAll(t *testing.T, round *replay.Replay) (printed int) {
	t.Helper()
	film, _ := round.Film(render.Options{})
	for _, frame := range []int{0, film.Span().End / 2, film.Span().End - 1} {
		film.Draw(grid.New(60, 18), viewer.Shot{Frame: frame})
		film.Draw(grid.New(60, 18), viewer.Shot{Frame: frame, Abilities: terminal.Abilities{Unicode: true, Colors: 256}})
	}
	for view := range round.Views(sim.TicksPerSecond) {
		require.NoError(t, frames.NewWriter(io.Discard, cli.Text).Write(view))
		require.NoError(t, frames.NewWriter(io.Discard, cli.JSON).Write(view))
		printed++
	}
	return printed
}

func FuzzWhateverLoadsPlays(f *testing.F) {
	rules := sim.DefaultRules()
	rules.Passengers.Initial, rules.Sea.Reefs = 2, 1
	path, _ := recordBots(f, rules, 15)
	f.Add(unpack(f, path))
	f.Fuzz(func(t *testing.T, text string) {
		if round, err := loadText(t, text); err == nil {
			playAll(t, round)
		}
	})
}
