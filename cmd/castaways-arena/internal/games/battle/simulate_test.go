package battle

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// exactOdds returns the chance that the heroes win if everyone chooses evenly.
func exactOdds(s rules.State, known map[rules.State]float64) float64 {
	if s.Outcome().Won() {
		return 1
	}
	odds, found := known[s]
	if !found {
		moves := s.Moves()
		for _, move := range moves {
			odds += exactOdds(s.After(move), known) / float64(len(moves))
		}
		known[s] = odds
	}
	return odds
}

func TestSimulationFindsTheExactOdds(t *testing.T) {
	t.Parallel()
	const sides, throws = rules.DieSides, rules.DieSides * rules.DieSides * rules.DieSides * rules.DieSides
	want, known := 0.0, map[rules.State]float64{}
	for i := range throws {
		rolls := rules.Initiative{i % sides, i / sides % sides, i / sides / sides % sides, i / sides / sides / sides}
		want += exactOdds(rules.Start(rolls.Order(), rules.EnemyHP), known) / throws
	}
	const battles, fourSigma = 400_000, 0.0032
	report := trial{foes{1, int(rules.EnemyHP)}, freely, 1, battles}.run(io.Discard)
	assert.InDelta(t, want, float64(report.HeroWins)/battles, fourSigma)
	assert.Equal(t, battles, report.HeroWins+report.EnemyWins+report.AllDead)
}
