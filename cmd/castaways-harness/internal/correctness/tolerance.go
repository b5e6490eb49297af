package correctness

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
)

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

// indicator turns a share into a mean.
func indicator(happened bool) float64 {
	if happened {
		return 1
	}
	return 0
}
