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

func TestASweepRefusesAKeyThatChangesNothingAndTellsOfBorrowedReefs(t *testing.T) {
	for args, want := range map[string]string{
		"--sweep boat.capacity=2,4":                    "boat.capacity would change nothing, as this sea has no boats",
		"--sweep gale.sprint_speed=15,20 --mode gale":  "this sea has no boats",
		"--sweep gale.current_speed=1,2":               "would change nothing in calm; add --mode gale",
		"--sweep gale.duration=30,60 --mode crew":      "would change nothing in crew; add --mode gale",
		"--sweep sea.reefs=2,25 --seeds 20":            "borrowed those of seed 0",
		"--sweep sea.reefs=25 --seeds 20 --format csv": "borrowed those of seed 0",
	} {
		command := exec.CommandContext(t.Context(), "castaways-harness",
			strings.Fields("stats --seed 1 --duration 1s "+args)...)
		output, err := command.CombinedOutput()
		assert.Contains(t, strings.Join(strings.Fields(string(output)), " "), want)
		assert.Equal(t, strings.Contains(want, "borrowed"), err == nil, args)
	}
	harness(t, "stats --duration 1s --sweep gale.current_speed=1,2 --chart the-tide-race")
}

func TestBalanceTellsOfBorrowedReefs(t *testing.T) {
	const args = "balance --seed 1 --duration 1s --rounds 20 --only hard-hard --set sea.reefs=25"
	output, _ := exec.CommandContext(t.Context(), "castaways-harness", strings.Fields(args)...).CombinedOutput()
	assert.Regexp(t, `\d+ of the 20 seeds have no room for 25 reefs`, string(output))
}
