// Package correctness compares the simulation with closed forms: of single
// collisions, of the Markov chain, of a gas of discs and of the open sea.
package correctness

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

const method = `Here the simulation meets problems whose answers are known from theory. Where chance plays a part, "give
or take" is the most by which luck could move a correct result: a correct program fails this report less than once
in a million runs. 1e-12 means 0.000000000001.`

// What each group of checks shows.
const (
	aboutCollisions = `Discs bounce as worked out by hand, at any speed and mass, and keep their momentum and energy
but for rounding. A pair such as (3,0) is a disc's velocity afterwards, to the east and to the south.`
	aboutGases = `Discs shut in a box settle into the speeds and the rate of collisions that physics predicts for a
gas, so a great many collisions in a row are right too.`
	aboutChain = `A passenger keeps its direction 65% of the time and takes each other one 5% of the time, and its
wandering follows from that. A run is the time on one course, and autocorrelation how much of a direction is left
later. A misfit (chi-square) adds up how far a table of counts is from the ideal one; luck alone stays under the limit.`
	aboutSea = `The whole sea obeys its settings: the chain, the speeds and the rate of arrivals can all be found in it
again. The speed that one observes is below the one generated, because fast passengers leave sooner.`
)

// code is the part of the simulation that is checked. The tests put faulty code in its place.
type code struct {
	next   func(current markov.Direction, draw float64) markov.Direction
	newBox func(size physics.Vec, bodies int) box
	newSea func(sim.Rules, uint64) (*sim.World, error)
}

// box is the part of a physics.World that the checks use.
type box interface {
	Add(physics.Body) physics.ID
	Motion(physics.ID) (position, velocity physics.Vec)
	Step(touch func(physics.Contact))
}

const stepSeconds = 1.0 / sim.TicksPerSecond

func realCode() code {
	return code{
		next:   markov.Next,
		newBox: func(size physics.Vec, bodies int) box { return physics.NewWorld(size, stepSeconds, bodies) },
		newSea: func(rules sim.Rules, seed uint64) (*sim.World, error) {
			return sim.Start(sim.Setup{Rules: rules, Seed: seed})
		},
	}
}

// Suite returns the correctness checks.
func Suite() check.Suite { return realCode().suite() }

func (c code) suite() check.Suite {
	return check.Suite{
		Name:   "correctness",
		Method: method,
		Checks: []check.Check{
			{Name: "staged", About: aboutCollisions, Run: c.checkStaged},
			{Name: "pairs", About: aboutCollisions, Run: c.checkPairs},
			{Name: "energy", About: aboutCollisions, Run: c.checkEnergy},
			{Name: "gas", About: aboutGases, Jobs: slowBoxes, Run: c.checkSlowGas},
			{Name: "fast-gas", About: aboutGases, Jobs: fastBoxes, Run: c.checkFastGas},
			{Name: "mixture", About: aboutGases, Jobs: mixedBoxes, Run: c.checkMixture},
			{Name: "chain", About: aboutChain, Run: c.checkChain},
			{Name: "drift", About: aboutSea, Run: c.checkDrift},
			{Name: "arrivals", About: aboutSea, Jobs: arrivalSeas, Run: c.checkArrivals},
			{Name: "open-sea", About: aboutSea, Jobs: openSeas, Run: c.checkOpenSea},
		},
	}
}

// falseAlarm is the chance that one statistical comparison fails correct code.
// There are fewer than 50, which leaves a factor of 20 below one in a million
// for the means not being exactly normal so far out in their tails.
const falseAlarm = 1e-9

// expectMean compares the mean of independent samples with an exact value.
func expectMean(t *check.Trial, subject string, want float64, samples []float64) {
	expectMeanNear(t, subject, want, 0, samples)
}

// expectMeanNear is expectMean for a value that is only known to an allowance.
func expectMeanNear(t *check.Trial, subject string, want, allowance float64, samples []float64) {
	mean, deviation := stat.MeanStdDev(samples, nil)
	tolerance := standardErrors(len(samples)) * deviation / math.Sqrt(float64(len(samples)))
	t.Lines = append(t.Lines, check.Line{
		Verdict:  check.VerdictOf(math.Abs(mean-want) <= tolerance+allowance),
		Subject:  subject,
		Expected: fmt.Sprintf("%.4g, give or take %.2g", want, tolerance+allowance),
		Measured: fmt.Sprintf("%.4g", mean),
		Numbers: map[string]float64{
			"expected": want, "measured": mean, "tolerance": tolerance, "allowance": allowance,
			"samples": float64(len(samples)),
		},
	})
}

// standardErrors returns how far a mean of n samples strays with probability
// falseAlarm. Beyond 1,000 degrees of freedom the answer falls by under 1%, and
// far beyond them the library's quantile goes wrong this far into the tail.
func standardErrors(n int) float64 {
	return -distuv.StudentsT{Sigma: 1, Nu: float64(min(max(n-1, 1), 1000))}.Quantile(falseAlarm / 2)
}

// expectFit is Pearson's test of counts against their expected values.
func expectFit(t *check.Trial, subject string, counts, want []float64, freedom int) {
	limit := distuv.ChiSquared{K: float64(freedom)}.Quantile(1 - falseAlarm)
	misfit := stat.ChiSquare(counts, want)
	t.Lines = append(t.Lines, check.Line{
		Verdict:  check.VerdictOf(misfit <= limit),
		Subject:  subject,
		Expected: fmt.Sprintf("a misfit of at most %.0f", limit),
		Measured: fmt.Sprintf("%.1f", misfit),
		Numbers:  map[string]float64{"limit": limit, "measured": misfit, "degrees_of_freedom": float64(freedom)},
	})
}

// expectAtMost bounds an error that only rounding should cause. NaN fails it.
func expectAtMost(t *check.Trial, subject string, limit, worst float64) {
	t.Lines = append(t.Lines, check.Line{
		Verdict:  check.VerdictOf(worst <= limit),
		Subject:  subject,
		Expected: fmt.Sprintf("at most %g", limit),
		Measured: fmt.Sprintf("%.2g", worst),
		Numbers:  map[string]float64{"limit": limit, "measured": worst},
	})
}

// indicator returns 1 or 0, so that the mean of many is a share.
func indicator(happened bool) float64 {
	if happened {
		return 1
	}
	return 0
}
