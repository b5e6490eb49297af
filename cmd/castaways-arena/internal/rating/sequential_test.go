package rating

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/exp/rand"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/render/grid"
)

var comparisons = flag.Int("comparisons", 100, "simulated for each gap and kind of luck")

// luck is how a simulated pair comes about.
type luck struct {
	name   string
	ties   float64 // the chance that a match is tied
	shared float64 // the chance that the seed decides both matches of a pair alike
}

func (l luck) quarters(chance *rand.Rand, share float64) int {
	match := func() int {
		ties := l.ties * 2 * min(share, 1-share)
		switch x := chance.Float64(); {
		case x < ties:
			return 1
		case x < share+ties/2:
			return 2
		}
		return 0
	}
	first := match()
	if chance.Float64() < l.shared {
		return 2 * first
	}
	return first + match()
}

func (l luck) compare(chance *rand.Rand, gap float64, maxPairs int) (r Pairs) {
	share := 1 / (1 + math.Pow(10, -gap/400))
	for r.Count() < maxPairs && r.Conclude() == Undecided {
		r.ByHalfWins[l.quarters(chance, share)]++
	}
	return r
}

func TestTheErrorRatesAreTheStatedOnes(t *testing.T) {
	chance, n := rand.New(rand.NewSource(1)), float64(*comparisons)
	percent := func(count float64) string { return fmt.Sprintf("%.1f%%", 100*count/n) }
	// Three standard errors of the simulation itself.
	atMost := func(rate float64) float64 { return n*rate + 3*math.Sqrt(n*rate*(1-rate)) }

	rows := grid.NewTable("luck", ">true gap", ">better", ">worse", ">undecided", ">median pairs", ">interval holds")
	for _, l := range []luck{{"separate", 0, 0}, {"shared", 0, 1}, {"many ties", 0.5, 0.3}} {
		for _, gap := range []float64{0, 25, 50, 100, 200, 400} {
			conclusions, missed, lengths := map[Conclusion]float64{}, 0.0, []int{}
			for range *comparisons {
				r := l.compare(chance, gap, 400)
				conclusions[r.Conclude()]++
				lengths = append(lengths, r.Count())
				if found := r.Gap(); gap < float64(found.Low) || gap > float64(found.High) {
					missed++
				}
			}
			slices.Sort(lengths)
			rows.Add(l.name, gap,
				percent(conclusions[Better]), percent(conclusions[Worse]), percent(conclusions[Undecided]),
				lengths[len(lengths)/2], percent(n-missed))

			assert.LessOrEqual(t, conclusions[Worse], atMost(errorRate), "%s, %g", l.name, gap)
			assert.LessOrEqual(t, missed, atMost(2*errorRate), "%s, %g", l.name, gap)
			if gap == 0 {
				assert.LessOrEqual(t, conclusions[Better], atMost(errorRate), l.name)
			} else if gap >= 100 {
				assert.Greater(t, conclusions[Better], 0.95*n, "%s, %g", l.name, gap)
			}
		}
	}
	t.Log("\n", rows)
}

// With no draw left to chance: every course that 1,000 pairs can take, when each is won or lost whole.
func TestTheExactChanceOfAFalseConclusionStaysBelowItsBound(t *testing.T) {
	chances, wrong := []float64{1}, 0.0 // of being undecided, by the pairs won
	for pairs := 1; pairs <= 1000; pairs++ {
		next := make([]float64, pairs+1)
		for won, chance := range chances {
			next[won] += chance / 2
			next[won+1] += chance / 2
		}
		for won := len(next) - 1; won > 0; won-- {
			if next[won] == 0 {
				continue
			}
			if (Pairs{ByHalfWins: [5]int{0: pairs - won, 4: won}}).Conclude() != Better {
				break
			}
			wrong, next[won] = wrong+next[won], 0
		}
		chances = next
	}
	assert.Less(t, wrong, errorRate)
	assert.InDelta(t, 0.0172, wrong, 0.00005, "the figure in the manual")
}

func TestTheIntervalAgreesWithTheConclusionAndWithTheOpponentsView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := Pairs{ByHalfWins: [5]int(rapid.SliceOfN(rapid.IntRange(0, 3000), 5, 5).Draw(t, "record"))}
		r.ByHalfWins[rapid.IntRange(0, 4).Draw(t, "one more")]++
		gap := r.Gap()
		require.Equal(t, r.Conclude() == Better, gap.Low > 0)
		require.Equal(t, r.Conclude() == Worse, gap.High < 0)
		require.True(t, gap.Low <= gap.Elo && gap.Elo <= gap.High, gap)
		require.Equal(t, Rating{Elo: -gap.Elo, Low: -gap.High, High: -gap.Low}, r.mirrored().Gap())
	})
}

func TestTheGapIsThatBetweenTheTwo(t *testing.T) {
	assert.Equal(t, 191, Pairs{ByHalfWins: [5]int{2: 4, 4: 4}}.Gap().Elo)
	assert.Equal(t, Undecided, Pairs{ByHalfWins: [5]int{2: 100_000}}.Conclude())
	assert.Equal(t, MaxElo, Pairs{ByHalfWins: [5]int{4: 9}}.Gap().High)
}
