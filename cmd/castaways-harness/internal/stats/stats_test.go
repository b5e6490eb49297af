package stats

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/sim"
)

func newSea(t require.TestingT, rules sim.Rules) *sim.World {
	sea, err := sim.Start(sim.Setup{Rules: rules, Seed: 7})
	require.NoError(t, err)
	return sea
}

func TestTheReportAgreesWithTheViewsAtEachSecond(t *testing.T) {
	const seconds = 20
	report := Measure(newSea(t, sim.DefaultRules()), seconds, func() {})

	var speeds []float64
	var view sim.View
	sea := newSea(t, sim.DefaultRules())
	for range seconds {
		for range sim.TicksPerSecond {
			sea.Step(sim.Commands{})
		}
		sea.View(&view)
		for _, p := range view.Passengers {
			speeds = append(speeds, p.Velocity.Len())
		}
	}

	mean, deviation := stat.PopMeanStdDev(speeds, nil)
	assert.InDelta(t, mean, report.Observed.Mean, 1e-12)
	assert.InDelta(t, deviation, report.Observed.StdDev, 1e-12)
	assert.Equal(t, [2]float64{slices.Min(speeds), slices.Max(speeds)},
		[2]float64{report.Observed.Min, report.Observed.Max})
	assert.Equal(t, Counts{view.Tally.Arrivals, view.Tally.Departures, view.Tally.Collisions}, report.Counts)
	assert.Equal(t, view.Tally.Initial+view.Tally.Arrivals+view.Tally.Departures-view.Tally.Waiting,
		report.Generated.Count)

	var generated, observed int
	for _, bin := range report.Histogram {
		generated, observed = generated+bin.Generated, observed+bin.Observed
	}
	assert.Equal(t, [2]int{report.Generated.Count, len(speeds)}, [2]int{generated, observed})
}

func TestAnySeaPrintsWithoutNaN(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := sim.DefaultRules()
		rules.Passengers.Initial = rapid.IntRange(0, 3).Draw(t, "passengers")
		rules.Passengers.ArrivalsPerSecond = rapid.SampledFrom([]float64{0, 0.1, 5}).Draw(t, "rate")
		rules.Passengers.MeanSpeed = rapid.SampledFrom([]float64{0, 5e-324, 1e-160, 1e-12, 3, 100}).Draw(t, "speed")
		measured := Measure(newSea(t, rules), rapid.IntRange(1, 8).Draw(t, "seconds"), func() {})

		laidOut := report.Report{Sections: []report.Section{measured.Section()}}
		assert.NotRegexp(t, "NaN|Inf", laidOut.Text())
		if rapid.IntRange(0, 3).Draw(t, "as a page, which is slow") == 0 {
			page, err := laidOut.Page()
			require.NoError(t, err)
			assert.NotContains(t, string(page), "NaN")
			assert.NotContains(t, string(page), "Inf")
		}
	})
}
