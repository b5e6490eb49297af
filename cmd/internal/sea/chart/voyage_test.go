package chart_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/replay"
	"github.com/castaways/castaways/sim/round"
)

// sail starts a chart with the same rival in every boat, as `castaways snapshot --chart` does.
func sail(t *testing.T, c *chart.Chart, level bots.Level, boats int) *round.Round {
	t.Helper()
	var pilots []round.Pilot
	for player := range sim.Player(boats) {
		pilots = append(pilots, bots.New(level, player, c.Seed))
	}
	played, err := round.New(c.Setup(boats), pilots...)
	require.NoError(t, err, c.Name)
	return played
}

func TestAMiddlingRivalEarnsOneStarAndTheBestThree(t *testing.T) {
	for _, c := range chart.All() {
		want := map[bots.Level]int{"rival5": 1, "rival10": 3}
		if c.Seconds == 0 {
			want["rival5"] = 3 // the lesson asks only to be finished
		}
		for boats := 1; boats <= 2; boats++ {
			for level, stars := range want {
				last := sail(t, c, level, boats).Finish()
				score, _ := last.Totals()
				assert.Equal(t, stars, c.Stars(last), "%s: %d of %s scored %d, and the stars are at %v",
					c.Name, boats, level, score, c.StarGoals(boats))
			}
		}
	}
}

func TestTheVoyageIsALessonAndThenShortChartsInBothLanguages(t *testing.T) {
	charts := chart.All()
	require.GreaterOrEqual(t, len(charts), 16)
	assert.Zero(t, charts[0].Seconds)
	maps := map[string]string{}
	for i, c := range charts {
		assert.Equal(t, chart.Names()[i], c.Name)
		if i > 0 {
			assert.InDelta(t, 75, c.Seconds, 15, c.Name)
		}
		texts := []chart.Text{c.Title, c.Story}
		for _, hint := range c.Hints {
			texts = append(texts, hint.Text)
		}
		for _, text := range texts {
			assert.NotContains(t, text, "", "%s lacks a language", c.Name)
		}
		laid := c.Setup(1).Chart
		look := fmt.Sprint(laid.Reefs, laid.Passengers)
		assert.NotContains(t, maps, look, c.Name)
		maps[look] = c.Name

		again, err := chart.Parse("printed.toml", c.Source)
		require.NoError(t, err)
		assert.True(t, c.IsUnchanged(again.Setup(2)), c.Name)
	}
}

func TestEveryChartTakesAnyNumberOfBoatsAndIsRecordedExactly(t *testing.T) {
	for _, c := range chart.All() {
		for boats := range sim.MaxBoats {
			sail(t, c, bots.Hard, boats)
		}
		played := sail(t, c, bots.Hard, sim.MaxBoats)
		var file bytes.Buffer
		recorder, err := replay.Record(&file, played, nil)
		require.NoError(t, err)
		played.Advance(sim.Ticks(7))
		require.NoError(t, recorder.Close())
		r, err := replay.Load(&file, nil)
		require.NoError(t, err)
		require.NoError(t, r.Simulate(nil))
		assert.NoError(t, r.Difference(), c.Name)
	}
}

func TestTheLessonMovesOnAsThePlayerDoesWhatItAsks(t *testing.T) {
	lesson := chart.All()[0]
	var keys sim.Command
	played, err := round.New(lesson.Setup(1), round.PilotFunc(func(*sim.View) sim.Command { return keys }))
	require.NoError(t, err)
	coach := lesson.NewCoach()
	played.Watch(round.ObserverFunc(func(step round.Step) { coach.Update(step.View) }))

	for _, step := range []struct {
		keys    sim.Command
		seconds float64
		hint    string
	}{
		{sim.Command{}, 30, "To stop, {stop}"},
		{sim.Command{Oars: sim.Ahead}, 3, "Now stop"},
		{sim.Command{Oars: sim.Ahead}, 12, "The sea ends here"},
		{sim.Command{Oars: sim.Ahead}, 30, "The sea ends here"},
		{sim.Command{Oars: sim.Astern}, 6, "backwards"},
		{sim.Command{}, 5, "Now steer"},
		{sim.Command{Turn: sim.Port}, 0.7, "another way to steer"},
		{sim.Command{}, 8, "Pick up three"},
	} {
		keys = step.keys
		played.Advance(sim.Ticks(step.seconds))
		require.Contains(t, coach.Hint().In("en"), step.hint)
	}
	assert.Zero(t, lesson.Stars(played.View()))

	played.SetPilot(sim.Player1, bots.New(bots.Normal, sim.Player1, 1))
	last := played.Finish()
	assert.True(t, last.EndedEarly)
	assert.Equal(t, 3, lesson.Stars(last))
}
