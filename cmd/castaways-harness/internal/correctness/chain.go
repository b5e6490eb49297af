package correctness

import (
	"fmt"
	"math"

	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
)

// The chain as it is specified. These are not taken from package markov, which
// would then agree with itself.
const (
	keep   = 0.65
	turn   = 0.05
	memory = keep - turn // the second eigenvalue
)

// Successive directions are correlated, which would inflate any test of their
// counts fourfold. So each sample comes from a walk of its own.
const (
	walkCount   = 100_000
	walkSeconds = 100
)

// walk is the direction of each second. All walks start to the north.
type walk [walkSeconds]markov.Direction

func (c code) checkChain(t *check.Trial) {
	chance := rand.New(rand.NewSource(t.Seed))
	walks := make([]walk, walkCount)
	for i := range walks {
		for second := 1; second < walkSeconds; second++ {
			walks[i][second] = c.next(walks[i][second-1], chance.Float64())
		}
	}
	each := func(measure func(*walk) float64) []float64 {
		samples := make([]float64, len(walks))
		for i := range walks {
			samples[i] = measure(&walks[i])
		}
		return samples
	}

	expectMean(t, "keeps its direction", keep, each((*walk).keptShare))
	expectTransitions(t, walks)
	expectEvenEnds(t, walks)

	const meanRun = 1 / (1 - keep)
	expectMean(t, "mean run, s", meanRun, each((*walk).firstRun))
	expectMean(t, "variance of a run", keep*meanRun*meanRun,
		each(func(w *walk) float64 { return math.Pow(w.firstRun()-meanRun, 2) }))

	for _, lag := range []int{1, 2, 5} {
		expectMean(t, fmt.Sprintf("autocorrelation at %d s", lag), math.Pow(memory, float64(lag)),
			each(func(w *walk) float64 { return unit(w[0]).Dot(unit(w[lag])) }))
	}
	for _, seconds := range []int{10, walkSeconds} {
		expectMean(t, fmt.Sprintf("squared distance at %d s", seconds), meanSquaredDistance(float64(seconds)),
			each(func(w *walk) float64 { return squaredDistance(w[:seconds]) }))
	}
}

// meanSquaredDistance sums the autocorrelation over all pairs of seconds, at a
// speed of 1. It comes to 4t - 7.5(1 - 0.6^t).
func meanSquaredDistance(seconds float64) float64 {
	return seconds*(1+memory)/(1-memory) - 2*memory*(1-math.Pow(memory, seconds))/((1-memory)*(1-memory))
}

func expectTransitions(t *check.Trial, walks []walk) {
	const n = markov.Directions
	var counts, want [n * n]float64
	var visits [n]float64
	for i := range walks {
		for second, to := range walks[i][1:] {
			from := walks[i][second]
			counts[from*n+to]++
			visits[from]++
		}
	}
	for i := range want {
		if from, to := i/n, i%n; from == to {
			want[i] = keep * visits[from]
		} else {
			want[i] = turn * visits[from]
		}
	}
	expectFit(t, "all 64 odds are 65% or 5%", counts[:], want[:], n*(n-1))

	var odds report.Odds
	for i, count := range counts {
		odds.Percents = append(odds.Percents, 100*count/max(visits[i/n], 1))
	}
	for direction := range markov.Direction(n) {
		odds.Names = append(odds.Names, direction.String())
	}
	t.Figures = append(t.Figures, report.Figure{
		Title: "The chain's odds",
		Caption: fmt.Sprintf("How often, in percent, each direction was followed by each other, in %d walks of %d s. "+
			"The diagonal should be 65%%, and the rest 5%%.", walkCount, walkSeconds),
		XLabel: "next direction", YLabel: "present direction", Picture: odds,
	})
}

func expectEvenEnds(t *check.Trial, walks []walk) {
	var counts, want [markov.Directions]float64
	for i := range walks {
		counts[walks[i][walkSeconds-1]]++
	}
	for i := range want {
		want[i] = float64(len(walks)) / markov.Directions
	}
	expectFit(t, "each direction 1/8 of the time", counts[:], want[:], markov.Directions-1)
}

func (w *walk) keptShare() (share float64) {
	for second, direction := range w[1:] {
		share += indicator(direction == w[second]) / (walkSeconds - 1)
	}
	return share
}

// firstRun returns the seconds until the first turn.
func (w *walk) firstRun() float64 {
	seconds := 1
	for seconds < walkSeconds && w[seconds] == w[0] {
		seconds++
	}
	return float64(seconds)
}

func squaredDistance(path []markov.Direction) float64 {
	var position physics.Vec
	for _, direction := range path {
		position = position.Add(unit(direction))
	}
	return position.Dot(position)
}

func unit(d markov.Direction) physics.Vec { return vec(d.Unit()) }
