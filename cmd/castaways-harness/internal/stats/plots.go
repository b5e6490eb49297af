package stats

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/guptarohit/asciigraph"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
)

// Sizes of the plots in a terminal, in characters.
const (
	barWidth   = 24
	axisWidth  = 10
	plotWidth  = 61
	plotHeight = 10
)

// shares returns the parts of all generated and of all observed speeds that are in a bin.
func (m *Measurement) shares(bin Bin) (generated, observed float64) {
	return float64(bin.Generated) / float64(m.Generated.Count), float64(bin.Observed) / float64(m.Observed.Count)
}

func (m *Measurement) histogramPlot() string {
	var tallest float64
	for _, bin := range m.Histogram {
		generated, observed := m.shares(bin)
		tallest = max(tallest, generated, observed)
	}
	bar := func(share float64) string {
		return fmt.Sprintf("%5.1f%% %s", 100*share, strings.Repeat("#", int(math.Round(barWidth*share/tallest))))
	}
	bars := report.Table{Headings: []string{">speed from", "generated", "observed"}}
	for _, bin := range m.Histogram {
		generated, observed := m.shares(bin)
		bars.Add(fmt.Sprintf("%.4g", bin.From), bar(generated), bar(observed))
	}
	return bars.Text()
}

// curve is one named line of the speed over time. It is NaN where the sea was empty.
type curve struct {
	name   string
	speeds []float64
}

// curves cuts the time into equal columns. Each sums up its seconds, so that no
// extreme falls between two of them.
func (m *Measurement) curves(columns int) []curve {
	highest, mean, lowest := make([]float64, columns), make([]float64, columns), make([]float64, columns)
	for column := range columns {
		from := column * m.T / columns
		var maxima, means, minima Running
		for _, second := range m.Seconds[from:max((column+1)*m.T/columns, from+1)] {
			if s := second.Observed; s != nil {
				maxima.Add(s.Max)
				means.Add(s.Mean)
				minima.Add(s.Min)
			}
		}
		highest[column], mean[column], lowest[column] = maxima.max, means.mean, minima.min
		if means.count == 0 {
			highest[column], mean[column], lowest[column] = math.NaN(), math.NaN(), math.NaN()
		}
	}
	return []curve{{"highest", highest}, {"mean", mean}, {"lowest", lowest}}
}

// timePlot writes each line's name beside its end.
func (m *Measurement) timePlot() string {
	// Plotted as shares of the top speed, so that tiny speeds do not round away.
	top := cmp.Or(m.Observed.Max, 1)
	var series [][]float64
	var names [plotHeight + 1][]string
	for _, c := range m.curves(plotWidth) {
		var lastRow int
		for i := range c.speeds {
			c.speeds[i] /= top
			if !math.IsNaN(c.speeds[i]) {
				lastRow = plotHeight - int(math.Round(c.speeds[i]*plotHeight))
			}
		}
		series, names[lastRow] = append(series, c.speeds), append(names[lastRow], c.name)
	}
	rows := strings.Split(asciigraph.PlotMany(series,
		asciigraph.Height(plotHeight), asciigraph.LowerBound(0), asciigraph.UpperBound(1),
		asciigraph.YAxisValueFormatter(func(share float64) string { return fmt.Sprintf("%8.3g", share*top) }),
		asciigraph.XAxisRange(0, float64(m.T)), asciigraph.XAxisTickCount(7),
		asciigraph.XAxisValueFormatter(func(t float64) string { return fmt.Sprintf("%g s", math.Round(10*t)/10) }),
	), "\n")
	for row, ending := range names {
		if len(ending) > 0 {
			rows[row] = fmt.Sprintf("%-*s %s", axisWidth+plotWidth, rows[row], strings.Join(ending, ", "))
		}
	}
	return "Observed speed, in units/s, over time:\n" + strings.Join(rows, "\n")
}
