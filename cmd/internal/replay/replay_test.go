package replay_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/viewer"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// record plays so many ticks into a file, and returns the view at each, from 0.
func record(t require.TestingT, path string, world *sim.World, ticks int, steer func(*sim.View) sim.Commands) []sim.View {
	views := make([]sim.View, ticks+1)
	world.View(&views[0])
	recorder, err := replay.Create(path, [2]string{"Ana", "Bo"}, &views[0])
	require.NoError(t, err)
	for tick := range ticks {
		commands := steer(&views[tick])
		world.Step(commands)
		world.View(&views[tick+1])
		recorder.Record(commands, &views[tick+1])
	}
	require.NoError(t, recorder.Close())
	return views
}

// recordBots records the start of a round that is full of accidents.
func recordBots(tb testing.TB, rules sim.Rules, ticks int) (path string, views []sim.View) {
	tb.Helper()
	world, err := sim.NewRound(rules, 18)
	require.NoError(tb, err)
	first, second := bots.New(bots.Reckless, sim.Player1, 18), bots.New(bots.Rammer, sim.Player2, 18)
	path = filepath.Join(tb.TempDir(), "round.replay")
	return path, record(tb, path, world, ticks, func(view *sim.View) sim.Commands {
		return sim.Commands{first.Command(view), second.Command(view)}
	})
}

func load(t require.TestingT, path string) *replay.Replay {
	round, err := replay.Load(path)
	require.NoError(t, err)
	return round
}

func TestAnyCommandsComeBackAsTheSameRound(t *testing.T) {
	path := filepath.Join(t.TempDir(), "round.replay")
	rapid.Check(t, func(t *rapid.T) {
		rules := sim.DefaultRules()
		rules.Passengers.MeanSpeed = rapid.Float64Range(0, 20).Draw(t, "speed")
		start := rapid.SampledFrom([]func(sim.Rules, uint64) (*sim.World, error){sim.NewRound, sim.NewSea}).Draw(t, "kind")
		world, err := start(rules, rapid.Uint64().Draw(t, "seed"))
		require.NoError(t, err)
		notch := rapid.Int8Range(-1, 1)
		views := record(t, path, world, rapid.IntRange(0, 50).Draw(t, "ticks"), func(*sim.View) (commands sim.Commands) {
			for player := range commands {
				commands[player] = sim.Command{Oars: sim.Oars(notch.Draw(t, "oars")), Turn: sim.Turn(notch.Draw(t, "turn"))}
			}
			return commands
		})

		round := load(t, path)
		require.NoError(t, round.Difference)
		assert.Empty(t, round.Notice())
		every, shown := rapid.IntRange(1, 20).Draw(t, "every"), 0
		for view := range round.Views(sim.Tick(every)) {
			want := views[shown*every]
			require.True(t, view.Tick == want.Tick && view.Rules == want.Rules && view.Tally == want.Tally &&
				slices.Equal(view.Passengers, want.Passengers) && slices.Equal(view.Boats, want.Boats), "tick %d", want.Tick)
			shown++
		}
		assert.Equal(t, (len(views)-1)/every+1, shown)
	})
}

func TestARoundWithAFullSeaTakesLessThanHalfAMegabyte(t *testing.T) {
	rules := sim.DefaultRules()
	rules.Passengers.Initial, rules.Passengers.ArrivalsPerSecond = rules.Passengers.Maximum, 5
	path, views := recordBots(t, rules, int(sim.Ticks(rules.Rescue.RoundSeconds)))
	require.True(t, views[len(views)-1].Over())
	file, err := os.Stat(path)
	require.NoError(t, err)
	assert.Less(t, file.Size(), int64(500_000))
	assert.NoError(t, load(t, path).Difference)
}

func TestStepsAfterTheEndAreNotRecorded(t *testing.T) {
	rules := sim.DefaultRules()
	rules.Rescue.RoundSeconds = 1
	path, _ := recordBots(t, rules, 70)
	round := load(t, path)
	assert.NoError(t, round.Difference)
	assert.EqualValues(t, 60, round.End())
}

func TestTheTrackStaysCloseToTheRound(t *testing.T) {
	path, views := recordBots(t, sim.DefaultRules(), 1205)
	round := load(t, path)
	round.Difference = assert.AnError
	var errorSum, count float64
	for view := range round.Views(1) {
		want := views[view.Tick]
		require.Len(t, view.Events, len(want.Events), "tick %d", view.Tick)
		for player, boat := range view.Boats {
			distance := boat.Position.Sub(want.Boats[player].Position).Len()
			errorSum, count = errorSum+distance, count+1
			if view.Tick%12 == 0 || view.Tick == 1205 {
				assert.Less(t, distance, 0.045)
				assert.Equal(t, want.Boats[player].Score, boat.Score)
				assert.Len(t, view.Passengers, len(want.Passengers))
			}
		}
	}
	assert.Equal(t, 2*1206.0, count)
	assert.Less(t, errorSum/count, 0.15, "between samples, boats should glide")
}

func TestAFilmShowsTheSameFrameHoweverItIsReached(t *testing.T) {
	path, views := recordBots(t, sim.DefaultRules(), 601)
	film, options := load(t, path).Film(render.Options{})
	assert.Equal(t, viewer.Options{FramesPerSecond: 30}, options)
	assert.Equal(t, viewer.Span{End: 302}, film.Span())

	seen := map[int]string{}
	for _, frame := range []int{301, 0, 150, 149, 301, 77, 150, 0} {
		shown, live := grid.New(120, 30), grid.New(120, 30)
		film.Draw(shown, viewer.Shot{Frame: frame, Abilities: terminal.Abilities{}})
		render.Draw(live, &views[min(2*frame, 601)], render.Options{Depth: render.NoColor, ASCII: true, Names: [2]string{"Ana", "Bo"}})
		assert.Equal(t, live.String()[:120], shown.String()[:120], "status row of frame %d", frame)
		if before, again := seen[frame]; again {
			assert.Equal(t, before, shown.String())
		}
		seen[frame] = shown.String()
	}
	assert.NotEqual(t, seen[149], seen[150])
}

func TestAFileThatIsCutAnywherePlaysAsFarAsItGoes(t *testing.T) {
	path, _ := recordBots(t, sim.DefaultRules(), 360)
	whole, err := os.ReadFile(path)
	require.NoError(t, err)
	reached := sim.Tick(-1)
	for length := len(whole) % 199; length < len(whole); length += 199 {
		require.NoError(t, os.WriteFile(path, whole[:length], 0o600))
		round, err := replay.Load(path)
		if err != nil {
			require.ErrorContains(t, err, "ends before its first")
			require.Negative(t, reached)
			continue
		}
		require.NoError(t, round.Difference)
		require.Contains(t, round.Notice(), "cut short")
		require.GreaterOrEqual(t, round.End(), reached)
		reached = round.End()
	}
	assert.Greater(t, reached, sim.Tick(320))
}

func TestTheReleasesRoundsPlayExactly(t *testing.T) {
	for name, end := range map[string]sim.Tick{"standard": 1800, "wrecks": 2400, "pond": 1800, "crowd": 120} {
		round := load(t, "../../../testdata/formats/rescue-v1-"+name+".replay")
		assert.NoError(t, round.Difference, name)
		assert.False(t, round.Truncated, name)
		assert.Equal(t, end, round.End(), name)
	}
}

func TestTheVersion1SampleOpensWholeAndPlaysFromItsTrack(t *testing.T) {
	round := load(t, "../../../testdata/formats/rescue-v1.replay")
	assert.False(t, round.Truncated)
	assert.Equal(t, [2]string{"reckless", "rammer"}, round.Names)

	require.ErrorContains(t, round.Difference, "at t=0s", "it is older than the released simulation")
	assert.Contains(t, round.Notice(), "recorded track")
	events := map[string]int{}
	for view := range round.Views(1) {
		for _, event := range view.Events {
			if event.Tick == view.Tick {
				events[event.Kind.String()]++
			}
		}
	}
	assert.Equal(t, map[string]int{"pickup": 25, "delivery": 9, "grounding": 3, "crash": 1, "wreck": 1, "launch": 1, "ram": 3}, events)

	last := round.Last()
	assert.True(t, last.Over())
	assert.EqualValues(t, 18, last.Seed)
	assert.EqualValues(t, 1800, last.Tick)
	assert.Equal(t, 2, last.Rules.Boat.Hull)
	assert.Len(t, last.Reefs, 6)
	require.Len(t, last.Passengers, 67)
	assert.Equal(t, sim.Passenger{ID: 88, Position: physics.Vec{X: 9.8125, Y: 21.4375}, Build: sim.Medium}, last.Passengers[0])
	assert.Equal(t, sim.Boat{
		Position: physics.Vec{X: 47.1875, Y: 29.0625}, Velocity: physics.Vec{X: -5.6875, Y: -3.125},
		Heading: 15, Hull: 2, Delivered: 9, Score: 270,
	}, last.Boats[sim.Player2])
}

func BenchmarkOpenARound(b *testing.B) {
	rules := sim.DefaultRules()
	path, _ := recordBots(b, rules, int(sim.Ticks(rules.Rescue.RoundSeconds)))
	for b.Loop() {
		load(b, path).Film(render.Options{})
	}
	file, err := os.Stat(path)
	require.NoError(b, err)
	b.ReportMetric(float64(file.Size())/500_000, "of-500KB")
}
