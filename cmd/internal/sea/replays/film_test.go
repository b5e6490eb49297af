package replays_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/replay"
	"github.com/castaways/castaways/sim/round"
)

// accidents starts a round that is full of them.
func accidents(tb testing.TB) *round.Round {
	tb.Helper()
	played, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Seed: 18, Boats: 2},
		bots.New(bots.Reckless, sim.Player1, 18), bots.New(bots.Rammer, sim.Player2, 18))
	require.NoError(tb, err)
	return played
}

func TestAFilmShowsTheSameFrameHoweverItIsReached(t *testing.T) {
	played := accidents(t)
	var file bytes.Buffer
	recorder, err := replay.Record(&file, played, []string{"Ana", "Bo"})
	require.NoError(t, err)
	played.Advance(590)
	recorder.Forfeit(sim.Player2, "NameError\x1b at bot.py:7")
	played.Advance(11)
	require.NoError(t, recorder.Close())
	r, err := replay.Load(&file, nil)
	require.NoError(t, err)

	shown, options := replays.NewFilm(r, render.Options{}, lang.New(lang.English))
	assert.Equal(t, film.Span{End: 302}, shown.Span())
	assert.Equal(t, "Bo forfeited: NameError? at bot.py:7.", options.Notice)
	seen := map[int]string{}
	for _, frame := range []int{301, 0, 150, 140, 301, 77, 150, 0} {
		g := grid.New(120, 30)
		shown.Draw(g, film.Shot{Frame: frame})
		if before, again := seen[frame]; again {
			assert.Equal(t, before, g.String())
		}
		seen[frame] = g.String()
	}
	assert.NotEqual(t, seen[140], seen[150])

	live := grid.New(120, 30)
	render.Draw(live, played.View(), render.Options{Depth: render.NoColor, ASCII: true, Names: [4]string{"Ana", "Bo"}})
	assert.Equal(t, live.String()[:120], seen[301][:120], "the last status row")
}

func TestTheBigMomentsAreMarked(t *testing.T) {
	r, err := replays.Open(t.Context(), "../../../../testdata/formats/rescue-v1.replay", nil)
	require.NoError(t, err)
	_, options := replays.NewFilm(r, render.Options{}, lang.New(lang.English))
	labels := map[string]int{}
	for _, mark := range options.Marks {
		labels[mark.Label]++
	}
	assert.Equal(t, map[string]int{"rammer rams reckless": 3, "reckless crashes": 1, "reckless sinks": 1}, labels)
}
