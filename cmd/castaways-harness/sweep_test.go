package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"
)

// harness returns what the real program prints, given its arguments in one string.
func harness(t *testing.T, args string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "castaways-harness", strings.Fields(args)...)
	command.Stderr = t.Output()
	output, err := command.Output()
	require.NoError(t, err)
	return string(output)
}

const smallSweep = "stats --seed 7 --duration 5s --seeds 4 " +
	"--sweep passengers.speed=1,2.5 --sweep passengers.initial=30,150"

func TestEachRowOfASweepIsWhatOneRunGives(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(harness(t, smallSweep+" --format csv"))).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 1+2*2*4)
	assert.Equal(t, []string{"passengers.speed", "passengers.initial", "seed", "min", "max", "mean", "stddev"}, rows[0])
	assert.Equal(t, []string{"1", "150", "8"}, rows[6][:3])

	for _, row := range [][]string{rows[1], rows[6], rows[16]} {
		var alone struct {
			Speed struct{ Min, Max, Mean, StdDev json.Number }
		}
		args := "stats --duration 5s --format json --set passengers.speed=%s --passengers %s --seed %s"
		require.NoError(t, json.Unmarshal([]byte(harness(t, fmt.Sprintf(args, row[0], row[1], row[2]))), &alone))
		assert.Equal(t, fmt.Sprint(alone.Speed), "{"+strings.Join(row[3:], " ")+"}")
	}
}

func TestNoFormatDependsOnTheJobs(t *testing.T) {
	for _, format := range []string{"text", "csv", "json"} {
		args := smallSweep + " --format " + format
		assert.Equal(t, harness(t, args+" --jobs 1"), harness(t, args+" --jobs 5"), format)
	}
}

func TestIntervalsAreStudentsOverTheSeeds(t *testing.T) {
	var sweep struct {
		Constants  map[string]float64
		Runs       []struct{ Speed struct{ Mean float64 } }
		Conditions []struct {
			Estimates map[string]struct{ Value, Low, High float64 }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(harness(t, smallSweep+" --format json")), &sweep))
	require.Len(t, sweep.Conditions, 4)
	assert.NotContains(t, sweep.Constants, "passengers.maximum", "it gives way to 150 passengers")

	text := harness(t, smallSweep)
	for i, condition := range sweep.Conditions {
		var means []float64
		for _, run := range sweep.Runs[4*i : 4*i+4] {
			means = append(means, run.Speed.Mean)
		}
		const studentsT = 3.182446 // at 95%, with 3 degrees of freedom
		mean, deviation := stat.MeanStdDev(means, nil)
		margin, got := studentsT*deviation/math.Sqrt(4), condition.Estimates["mean"]
		assert.InDeltaSlice(t, []float64{mean - margin, mean, mean + margin},
			[]float64{got.Low, got.Value, got.High}, 1e-6)

		decimals := -int(math.Floor(math.Log10(margin)))
		assert.Contains(t, text, fmt.Sprintf("%.*f ± %.*f", decimals, mean, decimals, margin))
	}
}
