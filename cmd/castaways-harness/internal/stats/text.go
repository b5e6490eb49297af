package stats

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/guptarohit/asciigraph"
)

// Sizes of the text report, in characters.
const (
	lineWidth  = 80
	barWidth   = 24
	plotWidth  = 66
	plotHeight = 10
)

const explanation = `Generated is each passenger's cruise speed, counted once. Observed is the speed
of everyone at sea, at every second. The fast leave sooner, which lowers its
mean; a collision changes a speed until the next draw, which widens its range.`

func (r *Report) text() string {
	paragraphs := []string{fmt.Sprintf("Speeds over t = %d s, seed %d", r.T, r.Seed)}
	if r.Observed == nil {
		paragraphs = append(paragraphs, "The sea was empty at every second, so there are no speeds to report.")
	} else {
		paragraphs = append(paragraphs, r.speedTable(), explanation, r.histogramChart(), r.plot())
	}
	counts := fmt.Sprintf("Counted: %d collisions between passengers, %d new arrivals,\n%d departures over an edge (each one replaced).",
		r.Collisions, r.Arrivals, r.Departures)
	return strings.Join(append(paragraphs, counts, r.constantList()), "\n\n") + "\n"
}

func (r *Report) speedTable() string {
	row := func(name, count string, s *Summary) string {
		return fmt.Sprintf("\n%-10s %10.4g %10.4g %10.4g %10.4g %10s", name, s.Min, s.Max, s.Mean, s.StdDev, count)
	}
	mean := r.rules.Passengers.MeanSpeed
	half := mean * r.rules.Passengers.SpeedSpread
	uniform := Summary{Min: mean - half, Max: mean + half, Mean: mean, StdDev: half / math.Sqrt(3)}
	return fmt.Sprintf("%-10s %10s %10s %10s %10s %10s", "units/s", "min", "max", "mean", "stddev", "count") +
		row("requested", "-", &uniform) +
		row("generated", fmt.Sprint(r.Generated.Count), r.Generated) +
		row("observed", fmt.Sprint(r.Observed.Count), r.Observed)
}

func (r *Report) histogramChart() string {
	shares := func(bin Bin) (generated, observed float64) {
		return float64(bin.Generated) / float64(r.Generated.Count), float64(bin.Observed) / float64(r.Observed.Count)
	}
	var tallest float64
	for _, bin := range r.Histogram {
		generated, observed := shares(bin)
		tallest = max(tallest, generated, observed)
	}
	bar := func(share float64) string {
		return fmt.Sprintf("%5.1f%% %-*s", 100*share, barWidth, strings.Repeat("#", int(math.Round(barWidth*share/tallest))))
	}
	lines := []string{fmt.Sprintf("%10s  %-*s %s", "from", barWidth+7, "generated", "observed")}
	for _, bin := range r.Histogram {
		generated, observed := shares(bin)
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%10.4g  %s %s", bin.From, bar(generated), bar(observed)), " "))
	}
	return strings.Join(lines, "\n")
}

// plot draws the highest, mean and lowest speed over time. Each column sums up
// its seconds, so that no extreme falls between two columns.
func (r *Report) plot() string {
	// Plotted relative to the mean, so that tiny speeds do not round away.
	scale := cmp.Or(r.Observed.Mean, 1)
	series := make([][]float64, 3)
	for column := range plotWidth {
		from := column * r.T / plotWidth
		for i, speed := range extremes(r.Seconds[from:max((column+1)*r.T/plotWidth, from+1)]) {
			series[i] = append(series[i], speed/scale)
		}
	}
	return fmt.Sprintf("Highest, mean and lowest observed speed, from 1 s to %d s:\n", r.T) +
		asciigraph.PlotMany(series, asciigraph.Height(plotHeight), asciigraph.LowerBound(0),
			asciigraph.YAxisValueFormatter(func(y float64) string { return fmt.Sprintf("%8.3g", y*scale) }))
}

// extremes returns the highest, mean and lowest speed of some seconds. If the
// sea was empty they are NaN, which leaves a gap in the plot.
func extremes(seconds []Second) [3]float64 {
	var highest, mean, lowest running
	for _, second := range seconds {
		if s := second.Observed; s != nil {
			highest.add(s.Max)
			mean.add(s.Mean)
			lowest.add(s.Min)
		}
	}
	if mean.count == 0 {
		return [3]float64{math.NaN(), math.NaN(), math.NaN()}
	}
	return [3]float64{highest.max, mean.mean, lowest.min}
}

func (r *Report) constantList() string {
	lines := []string{"Constants:"}
	var current string
	for _, c := range r.rules.Constants() {
		table, name, _ := strings.Cut(c.Key, ".")
		entry := fmt.Sprintf(" %s=%.10g", name, c.Value)
		if table != current {
			current, lines = table, append(lines, fmt.Sprintf("  %-10s", table))
		} else if len(lines[len(lines)-1])+len(entry) > lineWidth {
			lines = append(lines, fmt.Sprintf("  %-10s", ""))
		}
		lines[len(lines)-1] += entry
	}
	return strings.Join(lines, "\n")
}
