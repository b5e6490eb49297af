package rating

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/exp/rand"
)

func TestEqualScoresShareARank(t *testing.T) {
	assert.Equal(t, []int{1, 1, 3, 4, 4, 4, 7}, Ranks([]int{9, 9, 5, 0, 0, 0, -1}, func(n int) int { return n }))
}

func TestTheOutcomesOfAMatchAddUpToOneWin(t *testing.T) {
	for own := range 4 {
		for opponent := range 4 {
			assert.Equal(t, Win, OutcomeOf(own, opponent)+OutcomeOf(opponent, own))
		}
	}
	assert.Equal(t, Win, OutcomeOf(3, 0))
}

func TestARatingFollowsItsFormula(t *testing.T) {
	// A share of 0.75 in eight pairs, which are worth 17.93 tosses.
	assert.Equal(t, &Rating{Elo: 191, Low: 13, High: 369}, Pairs{ByHalfWins: [5]int{2: 4, 4: 4}}.Rate())
	assert.Nil(t, Pairs{}.Rate())

	var m Pairs
	m.Add(Win, Tie)
	m.Add(Loss, Loss)
	assert.Equal(t, Pairs{ByHalfWins: [5]int{0: 1, 3: 1}}, m)
}

func TestARepeatedPairIsNoEvidence(t *testing.T) {
	once, tenTimes := Pairs{ByHalfWins: [5]int{0: 1, 4: 4}}, Pairs{ByHalfWins: [5]int{0: 10, 4: 40}, Repeats: 45}
	assert.Equal(t, once.Rate(), tenTimes.Rate())
	assert.Equal(t, once.Gap(), tenTimes.Gap())

	// It wins nine times in ten, always in the same way, and loses in many ways.
	assert.Equal(t, Better, Pairs{ByHalfWins: [5]int{0: 40, 4: 360}, Repeats: 359}.Conclude())
}

// The two matches of a pair share their luck here, as they share a seed in a league.
func TestTheIntervalHoldsTheTrueRatingAbout95TimesIn100(t *testing.T) {
	const leagues = 2000
	chance := rand.New(rand.NewSource(1))
	for _, pairs := range []int{10, 100} {
		for _, share := range []float64{0.5, 0.7, 0.9} {
			truth, held := 400*math.Log10(share/(1-share)), 0.0
			for range leagues {
				if r := simulate(chance, pairs, share).Rate(); float64(r.Low) <= truth && truth <= float64(r.High) {
					held++
				}
			}
			label := fmt.Sprintf("%d pairs, winning %g: %g", pairs, share, held/leagues)
			t.Log(label)
			assert.InDelta(t, 0.95, held/leagues, 0.02, label)
		}
	}
}

func simulate(chance *rand.Rand, pairs int, share float64) (m Pairs) {
	draw := func() Outcome {
		if chance.Float64() < share {
			return Win
		}
		return Loss
	}
	for range pairs {
		if first := draw(); chance.Intn(2) == 0 {
			m.Add(first, first)
		} else {
			m.Add(first, draw())
		}
	}
	return m
}
