package replay_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/replay"
	"github.com/castaways/castaways/sim/round"
)

// record plays so many ticks, and returns the file. See is handed the view at each tick, from 0.
func record(t require.TestingT, played *round.Round, ticks sim.Tick, see func(*sim.View)) []byte {
	var file bytes.Buffer
	recorder, err := replay.Record(&file, played, []string{"Ana", "Bo"})
	require.NoError(t, err)
	see(played.View())
	played.Watch(round.ObserverFunc(func(step round.Step) { see(step.View) }))
	played.Advance(ticks)
	require.NoError(t, recorder.Close())
	return file.Bytes()
}

func ignore(*sim.View) {}

// copyOf returns a view that shares no list with v, and whose empty lists are nil.
func copyOf(v *sim.View) sim.View {
	var view sim.View
	v.CopyTo(&view)
	return view
}

// accidents starts a round that is full of them.
func accidents(t require.TestingT, setup sim.Setup) *round.Round {
	var pilots []round.Pilot
	for player, level := range []bots.Level{bots.Reckless, bots.Rammer, bots.Hard, bots.Hard}[:setup.Boats] {
		pilots = append(pilots, bots.New(level, sim.Player(player), setup.Seed))
	}
	played, err := round.New(setup, pilots...)
	require.NoError(t, err)
	return played
}

func calm() sim.Setup { return sim.Setup{Rules: sim.DefaultRules(), Seed: 18, Boats: 2} }

func load(t require.TestingT, file []byte) *replay.Replay {
	r, err := replay.Load(bytes.NewReader(file), nil)
	require.NoError(t, err)
	return r
}

func simulated(t require.TestingT, file []byte) *replay.Replay {
	r := load(t, file)
	require.NoError(t, r.Simulate(nil))
	return r
}

func sampleFile(t require.TestingT, name string) []byte {
	file, err := os.ReadFile("../../testdata/formats/" + name + ".replay")
	require.NoError(t, err)
	return file
}

func unpack(t require.TestingT, file []byte) string {
	zip, err := gzip.NewReader(bytes.NewReader(file))
	require.NoError(t, err)
	text, err := io.ReadAll(zip)
	require.NoError(t, err)
	return string(text)
}

func TestAnySetupAndCommandsComeBackAsTheSameRound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		setup := sim.Setup{
			Rules: sim.DefaultRules(), Seed: rapid.Uint64().Draw(t, "seed"),
			Mode:       rapid.SampledFrom(sim.Modes()).Draw(t, "mode"),
			Boats:      rapid.IntRange(0, sim.MaxBoats).Draw(t, "boats"),
			HeadStarts: [sim.MaxBoats]int{rapid.IntRange(0, 1).Draw(t, "head start")},
		}
		setup.Rules.Passengers.MeanSpeed = rapid.Float64Range(0, 20).Draw(t, "speed")
		notch := rapid.Int8Range(-1, 1)
		pilot := round.PilotFunc(func(*sim.View) sim.Command {
			return sim.Command{
				Oars: sim.Oars(notch.Draw(t, "oars")), Turn: sim.Turn(notch.Draw(t, "turn")),
				Action: rapid.Bool().Draw(t, "action"),
			}
		})
		ticks := sim.Tick(rapid.IntRange(0, 40).Draw(t, "ticks"))
		played, err := round.New(setup, slices.Repeat([]round.Pilot{pilot}, setup.Boats)...)
		require.NoError(t, err)
		var views []sim.View
		file := record(t, played, ticks, func(view *sim.View) { views = append(views, copyOf(view)) })

		r := load(t, file)
		every, shown := rapid.IntRange(1, 20).Draw(t, "every"), 0
		for view := range r.Views(sim.Tick(every)) {
			require.Equal(t, views[shown*every], copyOf(view))
			shown++
		}
		assert.NoError(t, r.Difference())
		assert.Equal(t, setup, r.Setup)
		assert.Equal(t, (len(views)-1)/every+1, shown)
	})
}

// everything is a short round with all that a chart can hold.
func everything() sim.Setup {
	at := func(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }
	chart := &sim.Chart{
		Look: sim.Dusk, Title: "Dusk",
		Ship: at(58, 30), Starts: []sim.Boat{{Position: at(20, 20), Heading: sim.South}},
		Reefs:      []sim.Circle{{Centre: at(100, 10), Radius: 3}},
		Passengers: []sim.Passenger{{Position: at(9, 9), Velocity: at(1, 0.1), CruiseSpeed: 2, Build: sim.Heavy}},
		Goal:       40, Untimed: true, Friendly: true,
	}
	for i, kind := range sim.HappeningKinds() {
		chart.Happenings = append(chart.Happenings, sim.Happening{Kind: kind, Start: sim.Tick(60 * (i + 1))})
	}
	return sim.Setup{Rules: sim.DefaultRules(), Seed: 3, Mode: sim.Gale, Boats: 3, Chart: chart}
}

func TestChartsAndScenesComeBack(t *testing.T) {
	charted := everything()
	for field, value := range reflect.ValueOf(*charted.Chart).Fields() {
		require.False(t, value.IsZero(), "the replay must hold a chart's %s: add it here too", field.Name)
	}
	staged := sim.Setup{Rules: sim.DefaultRules(), Mode: sim.Calm, Boats: 1, Scene: &sim.Scene{
		Reefs: charted.Chart.Reefs, Passengers: charted.Chart.Passengers,
		Boats: []sim.Boat{{
			Position: physics.Vec{X: 20, Y: 20}, Velocity: physics.Vec{X: 3}, Heading: 3,
			Hull: 2, Aboard: 4, Delivered: 5, Score: 60,
		}},
	}}
	for _, setup := range []sim.Setup{charted, staged} {
		file := record(t, accidents(t, setup), 300, ignore)
		r := simulated(t, file)
		assert.NoError(t, r.Difference())
		assert.Equal(t, setup, r.Setup)
	}
}

func TestTheTrackShowsAllThatAPictureNeeds(t *testing.T) {
	gale, survival, crew := calm(), calm(), calm()
	gale.Mode, gale.Boats, survival.Mode, crew.Mode = sim.Gale, 4, sim.Survival, sim.Crew
	survival.Rules.Survival.Lives = 1
	for _, setup := range []sim.Setup{calm(), everything(), gale, survival, crew} {
		const end = 1805 // between two samples
		var views []sim.View
		r := load(t, record(t, accidents(t, setup), end, func(view *sim.View) {
			if view.Tick%60 == 0 || view.Tick == end || view.Over() {
				views = append(views, copyOf(view))
			}
		}))
		var shown sim.View
		for i, want := range views {
			r.View(sim.Tick(60*i), &shown) // past the end, for the last
			want.Tally = sim.Tally{}
			assertAlike(t, string(setup.Mode), reflect.ValueOf(want), reflect.ValueOf(shown))
		}
	}
}

// assertAlike compares two views, to the track's precision and but for what it leaves out.
func assertAlike(t *testing.T, path string, want, got reflect.Value) {
	t.Helper()
	switch want.Kind() {
	case reflect.Float64:
		require.InDelta(t, want.Float(), got.Float(), 1.0/32, path)
	case reflect.Slice:
		require.Equal(t, want.Len(), got.Len(), path)
		for i := range want.Len() {
			assertAlike(t, path, want.Index(i), got.Index(i))
		}
	case reflect.Struct:
		for field, value := range want.Fields() {
			leftOut := []string{"Boat.CanTurn", "Boat.Swing", "Passenger.Velocity", "Passenger.CruiseSpeed"}
			if !slices.Contains(leftOut, want.Type().Name()+"."+field.Name) {
				assertAlike(t, path+"."+field.Name, value, got.FieldByIndex(field.Index))
			}
		}
	default:
		require.Equal(t, want.Interface(), got.Interface(), path)
	}
}

func TestHullsSwingThroughTheirTurnsLiveAndOnATrack(t *testing.T) {
	var views []sim.View
	r := load(t, record(t, accidents(t, calm()), 600, func(view *sim.View) { views = append(views, copyOf(view)) }))
	var before, shown sim.View
	swings := map[string]int{}
	for i, live := range views[1:] {
		r.View(live.Tick-1, &before)
		r.View(live.Tick, &shown)
		for name, pair := range map[string][2]sim.Boat{
			"live": {views[i].Boats[0], live.Boats[0]}, "track": {before.Boats[0], shown.Boats[0]},
		} {
			from, to := pair[0], pair[1]
			if from.State != sim.Sunk && to.Swing != 0 {
				swings[name]++
				step := math.Remainder(float64(to.Heading-from.Heading)+to.Swing-from.Swing, sim.Headings)
				require.Less(t, math.Abs(step), 0.5, "%s at tick %d", name, live.Tick)
			}
		}
	}
	assert.Positive(t, swings["live"])
	assert.Positive(t, swings["track"])
}

func TestBoatsGlideBetweenSamplesAndFollowTheSimulationOnceSimulated(t *testing.T) {
	var views []sim.View
	r := load(t, record(t, accidents(t, calm()), 1205, func(view *sim.View) { views = append(views, copyOf(view)) }))
	meanError := func() (mean float64) {
		var shown sim.View
		for _, want := range views {
			r.View(want.Tick, &shown)
			require.Len(t, shown.Events, len(want.Events), "tick %d", want.Tick)
			mean += shown.Boats[0].Position.Sub(want.Boats[0].Position).Len() / float64(len(views))
		}
		return mean
	}
	coarse := meanError()
	assert.Less(t, coarse, 0.15)
	require.NoError(t, r.Simulate(nil))
	assert.Less(t, meanError(), min(coarse, 0.03))
}

func TestACalmRoundIsWrittenAsVersion2WithTheFramesOfVersion1(t *testing.T) {
	released := sampleFile(t, "rescue-v1-wrecks")
	r := load(t, released)
	played, err := round.New(r.Setup, bots.New(bots.Hard, sim.Player1, 4), bots.New(bots.Hard, sim.Player2, 4))
	require.NoError(t, err)
	var file bytes.Buffer
	recorder, err := replay.Record(&file, played, r.Names)
	require.NoError(t, err)
	played.Finish()
	require.NoError(t, recorder.Close())
	_, releasedFrames, _ := strings.Cut(unpack(t, released), "\n")
	header, frames, _ := strings.Cut(unpack(t, file.Bytes()), "\n")
	assert.Contains(t, header, `"version":2`)
	assert.Equal(t, releasedFrames, frames)
	assert.Equal(t, r.Setup, load(t, file.Bytes()).Setup)
}

func TestARoundWithAFullSeaTakesLessThanHalfAMegabyte(t *testing.T) {
	setup := calm()
	setup.Rules.Passengers.Initial, setup.Rules.Passengers.ArrivalsPerSecond = setup.Rules.Passengers.Maximum, 5
	played := accidents(t, setup)
	file, last := record(t, played, sim.Ticks(setup.Rules.Rescue.RoundSeconds)+10, ignore), played.View()
	require.True(t, last.Over())
	assert.Less(t, len(file), 500_000)

	summary, err := replay.Summarize(bytes.NewReader(file))
	require.NoError(t, err)
	assert.Equal(t, replay.Summary{
		Seed: 18, Mode: sim.Calm, Names: []string{"Ana", "Bo"},
		Scores: []int{last.Boats[0].Score, last.Boats[1].Score}, End: last.Tick,
	}, summary)
}

func TestForfeitsAndNotesAreStoredAndChangeNothing(t *testing.T) {
	played, err := round.New(calm())
	require.NoError(t, err)
	var file bytes.Buffer
	recorder, err := replay.Record(&file, played, nil)
	require.NoError(t, err)
	played.Advance(6)
	recorder.Forfeit(sim.Player2, "too late")
	played.Advance(18)
	recorder.Note(json.RawMessage(`{"last": "words"}`))
	require.NoError(t, recorder.Close())

	r := simulated(t, file.Bytes())
	assert.NoError(t, r.Difference())
	assert.Equal(t, []replay.Forfeit{{Tick: 6, Player: sim.Player2, Reason: "too late"}}, r.Forfeits)
	assert.Contains(t, unpack(t, file.Bytes()), `"notes":[{"last":"words"}]}`)
}

func TestProgressCanStopTheWork(t *testing.T) {
	file := record(t, accidents(t, calm()), 600, ignore)
	var latest float64
	stopHalfway := func(share float64) error {
		if latest = share; share > 0.5 {
			return assert.AnError
		}
		return nil
	}
	_, err := replay.Load(bytes.NewReader(file), stopHalfway)
	assert.ErrorIs(t, err, assert.AnError)
	assert.InDelta(t, 0.5, latest, 0.05)
	assert.ErrorIs(t, load(t, file).Simulate(stopHalfway), assert.AnError)
	assert.InDelta(t, 0.5, latest, 0.01)
}

func TestAFileThatIsCutAnywherePlaysAsFarAsItGoes(t *testing.T) {
	whole := record(t, accidents(t, calm()), 360, ignore)
	reached := sim.Tick(-1)
	for length := len(whole) % 499; length < len(whole); length += 499 {
		r, err := replay.Load(bytes.NewReader(whole[:length]), nil)
		if err != nil {
			require.ErrorContains(t, err, "ends before its first")
			require.Negative(t, reached)
			continue
		}
		require.NoError(t, r.Simulate(nil))
		require.NoError(t, r.Difference())
		require.True(t, r.Truncated)
		require.GreaterOrEqual(t, r.End(), reached)
		reached = r.End()
	}
	assert.Greater(t, reached, sim.Tick(300))
}

func TestTheReleasesRoundsPlayExactly(t *testing.T) {
	for name, end := range map[string]sim.Tick{"standard": 1800, "wrecks": 2400, "pond": 1800, "crowd": 120} {
		r := simulated(t, sampleFile(t, "rescue-v1-"+name))
		assert.NoError(t, r.Difference(), name)
		assert.False(t, r.Truncated, name)
		assert.Equal(t, end, r.End(), name)
	}
}

// These were written by castaways snapshot --max-passengers 15 --every 1h --record FILE, with:
//
//	gale:     --seed 1 --mode gale --duration 60s --p1 rival4 --p2 rival8 --p3 rival9 --p4 rival10
//	survival: --seed 1 --mode survival --duration 60s --p1 rival4
//	chart:    --chart last-light --p1 rival6 --p2 rival10
//	look:     --chart pea-soup --duration 5s --p1 rival6
func TestTheVersion2SamplesOpenWholeAndPlayExactly(t *testing.T) {
	for name, boats := range map[string]int{"gale": 4, "survival": 1, "chart": 2, "look": 1} {
		r := simulated(t, sampleFile(t, "rescue-v2-"+name))
		assert.NoError(t, r.Difference(), name)
		assert.False(t, r.Truncated, name)
		assert.Len(t, r.Names, boats, name)
		var last sim.View
		r.View(r.End(), &last)
		assert.True(t, last.Over(), name)
	}
	chart := simulated(t, sampleFile(t, "rescue-v2-look")).Setup.Chart
	assert.Equal(t, sim.Dusk, chart.Look)
	assert.Equal(t, "Pea Soup", chart.Title)
}

func TestTheVersion1SampleOpensWholeAndPlaysFromItsTrack(t *testing.T) {
	r := simulated(t, sampleFile(t, "rescue-v1"))
	assert.False(t, r.Truncated)
	assert.Equal(t, []string{"reckless", "rammer"}, r.Names)

	require.ErrorContains(t, r.Difference(), "at t=0s", "it is older than the released simulation")
	events := map[string]int{}
	for _, event := range r.Events() {
		events[event.Kind.String()]++
	}
	assert.Equal(t, map[string]int{
		"pickup": 25, "delivery": 9, "grounding": 3, "crash": 1, "wreck": 1, "launch": 1, "ram": 3,
	}, events)

	var last sim.View
	r.View(r.End(), &last)
	assert.True(t, last.Over())
	assert.EqualValues(t, 18, last.Seed)
	assert.EqualValues(t, 1800, last.Tick)
	assert.Equal(t, 2, last.Rules.Boat.Hull)
	assert.Len(t, last.Reefs, 6)
	require.Len(t, last.Passengers, 67)
	first := sim.Passenger{ID: 88, Position: physics.Vec{X: 9.8125, Y: 21.4375}, Build: sim.Medium}
	assert.Equal(t, first, last.Passengers[0])
	assert.Equal(t, sim.Boat{
		Position: physics.Vec{X: 47.1875, Y: 29.0625}, Velocity: physics.Vec{X: -5.6875, Y: -3.125},
		Heading: 15, Swing: -1.75, Hull: 2, Delivered: 9, Score: 270,
	}, last.Boats[sim.Player2])
}

func BenchmarkOpenARound(b *testing.B) {
	file := record(b, accidents(b, calm()), sim.Ticks(sim.DefaultRules().Rescue.RoundSeconds), ignore)
	for b.Loop() {
		simulated(b, file)
	}
	b.ReportMetric(float64(len(file))/500_000, "of-500KB")
}
