package sweep

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/figure"
)

// mostCharts bounds those of one quantity. The table has every condition.
const mostCharts = 4

func (r *Results) figures() []figure.Figure {
	if len(r.sweep.Axes) == 0 {
		return []figure.Figure{r.seedsFigure()}
	}
	return slices.Concat(
		r.figuresOf(meanSpeed, "Mean speed", "mean observed speed (units/s)"),
		r.figuresOf(speedDeviation, "Spread of the speeds", "standard deviation (units/s)"),
		r.figuresOf(passengers, "The crowd", "passengers at sea"),
		r.figuresOf(collisions, "Collisions", fmt.Sprintf("collisions in %d s", r.sweep.Seconds)),
	)
}

// figuresOf plots a quantity against the first axis, with a line for each combination of the others.
func (r *Results) figuresOf(q quantity, title, label string) (figures []figure.Figure) {
	across := r.sweep.Axes[0]
	lines := len(r.conditions) / len(across.Values)
	shown := min(lines, mostCharts*figure.MaxSeries)
	caption := "One run at each point."
	if r.sweep.Seeds > 1 {
		caption = fmt.Sprintf("The average of %d seeds, with its 95%% confidence interval.", r.sweep.Seeds)
	}
	if shown < lines {
		caption += fmt.Sprintf(" Only the first %d of %d lines are charted.", shown, lines)
	}

	var all figure.Graph
	for line := range shown {
		name := cmp.Or(r.sweep.name(r.sweep.values(line), 1), "measured")
		series := figure.Series{Name: name, Style: figure.Intervals}
		for i, x := range across.Values {
			if e := r.estimate(i*lines+line, q); e.runs > 0 {
				series.Points = append(series.Points, figure.Point{X: x, Y: e.mean, Margin: e.margin})
			}
		}
		slices.SortStableFunc(series.Points, func(a, b figure.Point) int { return cmp.Compare(a.X, b.X) })
		all = append(all, series)
	}
	for graph := range slices.Chunk(all, figure.MaxSeries) {
		figures = append(figures, figure.Figure{
			Title: title + " against " + across.Key, Caption: caption,
			XLabel: r.sweep.labelOf(across.Key), YLabel: label, Picture: graph,
		})
	}
	return figures
}

func (s *Sweep) labelOf(key string) string {
	for _, c := range s.first.Rules.Constants() {
		if c.Key == key {
			return fmt.Sprintf("%s (%s)", key, c.Unit)
		}
	}
	return key
}

func (r *Results) seedsFigure() figure.Figure {
	average := figure.Series{Name: "average of all", Style: figure.Theory}
	if e := r.estimate(0, meanSpeed); e.runs > 0 {
		last := float64(min(r.sweep.Seeds, mostSeedsShown))
		average.Points = []figure.Point{{X: 0.5, Y: e.mean}, {X: last + 0.5, Y: e.mean}}
	}
	return figure.Figure{
		Title:   "Mean speed, seed by seed",
		Caption: fmt.Sprintf("How much luck alone moves the result. At most %d runs are shown.", mostSeedsShown),
		XLabel:  "run", YLabel: "mean observed speed (units/s)",
		Picture: figure.Graph{{Name: "one seed", Style: figure.Dots, Points: r.firstMeans}, average},
	}
}
