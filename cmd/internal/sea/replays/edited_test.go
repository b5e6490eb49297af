package replays_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/frames"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/replay"
	"github.com/castaways/castaways/sim/round"
)

// recordText returns the start of a round of two boats, unpacked.
func recordText(tb testing.TB, setup sim.Setup, ticks sim.Tick) string {
	tb.Helper()
	setup.Seed, setup.Boats = 18, 2
	played, err := round.New(setup, bots.New(bots.Reckless, sim.Player1, 18), bots.New(bots.Rammer, sim.Player2, 18))
	require.NoError(tb, err)
	var packed bytes.Buffer
	recorder, err := replay.Record(&packed, played, []string{"Ana", "Bo"})
	require.NoError(tb, err)
	played.Advance(ticks)
	require.NoError(tb, recorder.Close())
	zip, err := gzip.NewReader(&packed)
	require.NoError(tb, err)
	text, err := io.ReadAll(zip)
	require.NoError(tb, err)
	return string(text)
}

// pack writes a file of several gzip members, so that one may be repeated at no cost.
func pack(t *testing.T, start, repeated string, times int, end string) string {
	t.Helper()
	member := func(text string) []byte {
		var packed bytes.Buffer
		zip := gzip.NewWriter(&packed)
		_, _ = io.WriteString(zip, text)
		require.NoError(t, zip.Close())
		return packed.Bytes()
	}
	file := append(append(member(start), bytes.Repeat(member(repeated), times)...), member(end)...)
	path := filepath.Join(t.TempDir(), "edited.replay")
	require.NoError(t, os.WriteFile(path, file, 0o600))
	return path
}

func loadText(t *testing.T, text string) (*replay.Replay, error) {
	t.Helper()
	return replays.Open(t.Context(), pack(t, text, "", 0, ""), nil)
}

// edit changes a line of a replay, and says what that should lead to.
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
	return recordText(tb, sim.Setup{Rules: sim.DefaultRules()}, 120)
}

func TestOtherReleasesReplaysAreExactIfTheyPlayTheSame(t *testing.T) {
	text := twoSeconds(t)
	for _, e := range []edit{
		{line: 0, pattern: `"boat.mass":[\d.]+,`},
		{line: 0, pattern: `"boat.mass"`, replacement: `"sea.whales":3,"boat.mass"`},
		{line: 3, pattern: `"tick"`, replacement: `"weather":"fair","tick"`},
	} {
		r, err := e.load(t, text)
		require.NoError(t, err)
		assert.NoError(t, r.Difference())
	}
}

func TestTheFirstDifferenceIsNamedAndTheTrackPlays(t *testing.T) {
	text := twoSeconds(t)
	for _, e := range []edit{
		{0, `"seed":18`, `"seed":19`, `^at t=0s, the reefs or the ship`},
		{0, `"passengers.initial":\d+`, `"passengers.initial":3`,
			`^at t=0s \(tick 0\), the number at sea is \d+ in the replay, but 3 in`},
		{0, `"boat.cruise_speed":[\d.]+`, `"boat.cruise_speed":40`, `player 1's (position|velocity) is \{X:`},
		{0, `"rescue.duration":[\d.]+`, `"rescue.duration":1`, `^at t=1.2s \(tick 72\)`},
		{0, `"passengers.maximum":\d+`, `"passengers.maximum":1`, `cannot be set up again: passengers.initial must be`},
		{0, `"seed":18,(.*)"rules":\{`, `"seed":19,"setup":{"rules":{"\u001b[2J":1,`,
			`in this release, \\x1b\[2J is not a rule`},
		{4, `"commands":\["\d+"`, `"commands":["111111111111"`, `^at t=0.6s \(tick 36\), player 1's`},
		{5, `"score":\d+`, `"score":999`,
			`^at t=0.8s \(tick 48\), player 1's score is 999 in the replay, but \d+ in the simulation$`},
		{5, `"x":\[\d+`, `"x":[-16`, `passenger \d+'s position is \{X:-1 `},
		{6, `"checksum":\d+`, `"checksum":1`, `^at t=1s \(tick 60\), a position or a velocity differs by less`},
		{6, `"checksum"`, `"events":[{"kind":"whale","tick":55,"player":1}],"checksum"`,
			`the list of events is \["whale"`},
	} {
		r, err := e.load(t, text)
		require.NoError(t, err, e.replacement)
		require.Error(t, r.Difference(), e.replacement)
		assert.Regexp(t, e.want, r.Difference().Error())
		assert.Contains(t, replays.Notice(r), "recorded track")
		assert.Equal(t, 3, playAll(t, r))
	}
}

func TestDamageIsRefusedWithItsPlace(t *testing.T) {
	text := twoSeconds(t)
	for _, e := range []edit{
		{0, `"rescue"`, `"race"`, `a replay of "race"`},
		{0, `"version":2`, `"version":3`, "format version 3"},
		{0, `"rules":`, `"rules":7,"old":`, "the setup is damaged"},
		{0, `"radius":[\d.]+`, `"radius":1e30`, "no sea can hold"},
		{0, `"reefs":\[`, `"reefs":[` + strings.Repeat("{},", 2000), "the limit is 2000"},
		{1, `"tick":0`, `"tick":-5`, "frame 1 is damaged"},
		{3, `"tick":24`, `"tick":12`, "frame 3 is damaged: tick 12 cannot follow tick 12"},
		{11, `"tick":120`, `"tick":9000000000000000000`, "frame 11 is damaged"},
		{3, `"x":\[\d+,`, `"x":[`, "differ in length"},
		{3, `"x":\[\d+`, `"x":[1e99`, "frame 3 is damaged"},
		{3, `"build":\[\d`, `"build":[3`, "unknown build"},
		{3, `"boats":\[`, `"boats":[{},`, "same boats throughout"},
		{3, `"heading":\d+`, `"heading":16`, "out of range"},
		{3, `"oars":-?\d`, `"oars":2`, "out of range"},
		{3, `"state":"\w+"`, `"state":"flying"`, "out of range"},
		{3, `"commands":\["\d`, `"commands":["`, "one command"},
		{3, `"commands":\["\d\d`, `"commands":["50`, "one command"},
		{3, `"hull":\d`, `"hull":1000000000`, "out of range"},
		{3, `"checksum"`, `"sea":{"happenings":[{"kind":"whale"}]},"checksum"`, "out of range"},
		{0, `"mode":"calm"`, `"mode":"storm"`, `the mode "storm"`},
		{3, `"checksum"`, `"events":[{"kind":"ram","player":3}],"checksum"`, "who has no boat"},
	} {
		_, err := e.load(t, text)
		assert.ErrorContains(t, err, e.want, e.replacement)
		assert.ErrorContains(t, err, "edited.replay")
	}
}

func TestASmallFileThatUnpacksToFarMoreIsRefusedCheaply(t *testing.T) {
	header, rest, _ := strings.Cut(twoSeconds(t), "\n")
	header += "\n"
	firstFrame, _, _ := strings.Cut(rest, "\n")
	roomy := regexp.MustCompile(`"passengers.maximum":\d+`).ReplaceAllString(header, `"passengers.maximum":2000000`)
	many := func(item string) string { return strings.Repeat(item, 100_000) }
	for _, bomb := range []struct {
		start, repeated string
		times           int
		end, want       string
	}{
		{header + `{"tick":0,"events":[`, many("{},"), 300, "{}]}\n", "frame 1 is longer than the limit"},
		{header + `{"tick":0,"events":[`, many("{},"), 1, "{}]}\n", "a list in it is longer than the limit"},
		{roomy + `{"tick":0,"events":[`, many("{},"), 19, "{}]}\n", "more objects than the limit"},
		{roomy + `{"tick":0,"passengers":{"id":[`, many("0,"), 50, "0]}}\n", "a list in it is longer than the limit"},
		{header, many("{}\n"), 100, "", "more than the limit of 409600 frames"},
		{header, strings.Repeat(firstFrame+"\n", 100), 100, "", "frame 2 is damaged"},
		{`{"format":"castaways-recording","players":[`, many(`"",`), 300, `""]}` + "\n", "first line is longer"},
		{`{"format":"castaways-recording","players":[`, many(`"",`), 3, `""]}` + "\n", "first line is damaged"},
	} {
		path := pack(t, bomb.start, bomb.repeated, bomb.times, bomb.end)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := replays.Open(t.Context(), path, nil)
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, bomb.want)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(100<<20), bomb.want)
	}
}

func TestRulesAloneDoNotMakeACrowd(t *testing.T) {
	text := twoSeconds(t)
	for key, value := range map[string]int{
		"passengers.initial": 2e6, "passengers.maximum": 2e6, "sea.width": 20000, "sea.height": 5000,
	} {
		text = regexp.MustCompile(`"`+key+`":\d+`).ReplaceAllString(text, fmt.Sprintf("%q:%d", key, value))
	}
	r, err := loadText(t, text)
	require.NoError(t, err)
	assert.ErrorContains(t, r.Difference(), "the number at sea is 60 in the replay, but 2000000")
}

// playAll draws and prints a replay, and returns how many seconds it printed.
func playAll(t *testing.T, r *replay.Replay) (printed int) {
	t.Helper()
	shown, _ := replays.NewFilm(r, render.Options{}, lang.New(lang.English))
	for _, frame := range []int{0, shown.Span().End / 2, shown.Span().End - 1} {
		shown.Draw(grid.New(60, 18), film.Shot{Frame: frame})
		shown.Draw(grid.New(60, 18),
			film.Shot{Frame: frame, Abilities: tui.Abilities{Unicode: true, Colors: 256}})
	}
	for view := range r.Views(sim.TicksPerSecond) {
		require.NoError(t, frames.NewWriter(io.Discard, cli.Text).Write(view))
		require.NoError(t, frames.NewWriter(io.Discard, cli.JSON).Write(view))
		printed++
	}
	return printed
}

func FuzzWhateverLoadsPlays(f *testing.F) {
	rules := sim.DefaultRules()
	rules.Passengers.Initial, rules.Sea.Reefs = 2, 1
	f.Add(recordText(f, sim.Setup{Rules: rules}, 15))
	chart := sim.Chart{Goal: 3}
	for _, kind := range sim.HappeningKinds() {
		chart.Happenings = append(chart.Happenings, sim.Happening{Kind: kind, Start: 1})
	}
	f.Add(recordText(f, sim.Setup{Rules: rules, Mode: sim.Gale, Chart: &chart}, 15))
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := loadText(t, text); err == nil {
			playAll(t, r)
		}
	})
}
