package match_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

func planOf(t *testing.T, mode sim.Mode, seconds float64, seats ...match.Seat) match.Plan {
	t.Helper()
	rules := sim.DefaultRules()
	require.NoError(t, rules.Set(mode.DurationKey(), seconds))
	seats = match.Named(seats, [sim.MaxBoats]string{})
	return match.Plan{Setup: sim.Setup{Rules: rules, Seed: 7, Mode: mode}, Seats: seats}
}

func start(t *testing.T, plan match.Plan, series match.Series) *match.Round {
	t.Helper()
	round, err := match.Start(plan, series)
	require.NoError(t, err)
	return round
}

func playOut(round *match.Round) match.Outcome {
	for !round.Over() {
		round.Step()
	}
	return round.Outcome()
}

func TestADrawCountsForNobodyAndAWonSeriesStartsAfresh(t *testing.T) {
	plan, series := planOf(t, sim.Calm, 1, match.Seat{}, match.Seat{Keys: 1}), match.Series{BestOf: 3}
	plan.Setup.Rules.Passengers.Initial, plan.Setup.Rules.Passengers.ArrivalsPerSecond = 0, 0
	for _, headStart := range []int{50, 0, 50} {
		require.True(t, series.Open())
		plan.Setup.HeadStarts[1] = headStart
		series = playOut(start(t, plan, series)).Series
	}
	assert.Equal(t, match.Series{BestOf: 3, Rounds: 3, Wins: [sim.MaxBoats]int{0, 2}, Draws: 1}, series)
	assert.False(t, series.Open())
	assert.Equal(t, match.Series{BestOf: 3}, start(t, plan, series).Series)
}

func TestBoatsOnOneSidePlayNoBestOf(t *testing.T) {
	plan := planOf(t, sim.Crew, 1, match.Seat{}, match.Seat{Keys: 1})
	assert.Equal(t, match.Series{Rounds: 1}, playOut(start(t, plan, match.Series{BestOf: 3})).Series)
}

func TestARematchIsOnTheNextSeaUnlessTheSeaIsFixed(t *testing.T) {
	plan := planOf(t, sim.Calm, 1, match.Seat{})
	same, charted := plan, plan
	same.SameSea, charted.Chart = true, chart.All()[0]
	assert.EqualValues(t, 8, plan.Rematch().Setup.Seed)
	assert.EqualValues(t, 7, same.Rematch().Setup.Seed)
	assert.EqualValues(t, 7, charted.Rematch().Setup.Seed)
}

func TestOnlyTheLaddersRivalsAreNumbered(t *testing.T) {
	people := [sim.MaxBoats]string{"Bento"}
	for want, seats := range map[[3]string][]match.Seat{
		{"Bento", "Bento 2", "Player 4"}:     {{}, {Rival: "rival1"}, {Keys: sim.Player4}},
		{"Easy bot", "Easy bot", "Player 2"}: {{Rival: bots.Easy}, {Rival: bots.Easy}, {Keys: sim.Player2}},
	} {
		assert.Equal(t, want[:], match.Names(match.Named(seats, people)))
	}
}

func TestARoundIsRecordedAsItIsPlayed(t *testing.T) {
	round := start(t, planOf(t, sim.Gale, 20, match.Seat{Rival: "rival9"}, match.Seat{Rival: "rival5"}), match.Series{})
	folder := replays.Folder{Path: t.TempDir()}
	var outcome match.Outcome
	var last sim.View
	synctest.Test(t, func(t *testing.T) {
		round.RecordIn(folder)
		for !round.Over() {
			round.Step()
			if tick := round.View().Tick; tick > 0 && tick%(sim.TicksPerSecond/2) == 0 {
				synctest.Wait()
				kept, err := folder.List()
				require.NoError(t, err)
				require.Len(t, kept, 1)
				onDisk, err := replays.Read(t.Context(), kept[0].Path, nil)
				require.NoError(t, err)
				assert.LessOrEqual(t, tick-onDisk.End(), sim.Ticks(5), "what a kill would lose")
			}
		}
		path, err := round.Close()
		require.NoError(t, err)
		recorded, err := replays.Open(t.Context(), path, nil)
		require.NoError(t, err)
		require.NoError(t, recorded.Difference())
		recorded.View(recorded.End(), &last)
		outcome = round.Outcome()
		assert.Equal(t, outcome.Names, recorded.Names)
	})
	assert.Equal(t, outcome.View.Tick, last.Tick)
	for boat, played := range outcome.View.Boats {
		assert.Positive(t, played.Score)
		assert.Equal(t, played.Score, last.Boats[boat].Score)
	}
}
