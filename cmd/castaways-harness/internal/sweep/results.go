package sweep

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/figure"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/stats"
)

// confidence is the chance that an interval holds the mean of all possible seeds.
const confidence = 0.95

// mostSeedsShown bounds the chart of a sweep that has only seeds.
const mostSeedsShown = 500

// quantity is something that each run gives one number for.
type quantity int

const (
	meanSpeed quantity = iota
	speedDeviation
	lowestSpeed
	highestSpeed
	passengers
	collisions
	quantities
)

// key names the quantity in JSON and in the table.
func (q quantity) key() string {
	return [quantities]string{"mean", "stddev", "min", "max", "passengers", "collisions"}[q]
}

// Results sum a sweep up. They do not grow with its seeds.
type Results struct {
	sweep      *Sweep
	conditions [][quantities]stats.Running
	firstMeans []figure.Point // of the first condition, by the number of the seed
}

func (r *Results) add(run Run) {
	sums := &r.conditions[run.condition]
	sums[collisions].Add(float64(run.Collisions))
	speed := run.Observed
	if speed == nil {
		sums[passengers].Add(0)
		return
	}
	sums[passengers].Add(float64(speed.Count) / float64(r.sweep.Seconds))
	sums[meanSpeed].Add(speed.Mean)
	sums[speedDeviation].Add(speed.StdDev)
	sums[lowestSpeed].Add(speed.Min)
	sums[highestSpeed].Add(speed.Max)
	if number := sums[passengers].Summary().Count; run.condition == 0 && number <= mostSeedsShown {
		r.firstMeans = append(r.firstMeans, figure.Point{X: float64(number), Y: speed.Mean})
	}
}

// estimate is the mean of a quantity over some runs.
type estimate struct {
	runs   int
	mean   float64
	margin float64 // half of Student's interval; 0 for a single run, which has none
}

func (r *Results) estimate(condition int, q quantity) estimate {
	summary := r.conditions[condition][q].Summary()
	if summary == nil {
		return estimate{}
	}
	e := estimate{runs: summary.Count, mean: summary.Mean}
	if freedom := float64(e.runs - 1); freedom > 0 {
		t := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 + confidence) / 2)
		e.margin = t * summary.StdDev / math.Sqrt(freedom)
	}
	return e
}
