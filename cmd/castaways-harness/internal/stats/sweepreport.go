package stats

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
)

const (
	aboutColumns = `Mean, stddev, min and max are of the observed speed, in units/s: that of everyone at sea, at every
second. Passengers is how many were at sea, on average.`
	aboutIntervals = `Each figure is an average over the seeds, and ± gives its 95% confidence interval: how far from
it the average of all possible seeds may lie.`
	aboutOneSeed  = "One seed cannot tell a real difference from luck: --seeds 10 adds 95% confidence intervals."
	aboutNoEffect = "All conditions gave the same result: the swept keys had nothing to act on in these runs."
)

// intervalWidth is the length of the axis that the intervals are plotted on, in characters.
const intervalWidth = 51

// Section puts the results in words and pictures.
func (r *SweepResults) Section() report.Section {
	s := r.sweep
	title, about := fmt.Sprintf("seed %d", s.Seed), aboutOneSeed
	if s.Seeds > 1 {
		title, about = fmt.Sprintf("%d seeds from %d", s.Seeds, s.Seed), aboutIntervals
	}
	parts := []report.Part{{Text: aboutColumns + " " + about, Table: r.table(), Plot: r.plot(), Figures: r.figures()}}
	differs := func(c [quantities]running) bool { return c != r.conditions[0] }
	if len(r.conditions) > 1 && !slices.ContainsFunc(r.conditions, differs) {
		parts = append(parts, report.Part{Text: aboutNoEffect})
	}
	if notice := r.Borrowing(); notice != "" {
		parts = append(parts, report.Part{Text: notice})
	}
	if len(s.following) > 0 {
		parts = append(parts, report.Part{Text: "To make room for the swept values, this changed too: " +
			strings.Join(s.following, ", ") + "."})
	}
	return report.Section{
		Title: fmt.Sprintf("Sweep of speeds over t = %d s, %s%s", s.Seconds, title, inMode(s.first.Mode)),
		Parts: append(parts, report.Part{Table: constantTable(s.fixedConstants())}),
	}
}

// headings returns the headings of the swept constants' columns.
func (s *Sweep) headings() (headings []string) {
	for _, axis := range s.Axes {
		headings = append(headings, ">"+axis.Key)
	}
	return headings
}

func (s *Sweep) cells(condition int) (cells []string) {
	for _, value := range s.values(condition) {
		cells = append(cells, fmt.Sprintf("%.10g", value))
	}
	return cells
}

func (r *SweepResults) table() report.Table {
	t := report.Table{Headings: r.sweep.headings()}
	for q := range quantities {
		t.Headings = append(t.Headings, ">"+quantityKeys[q])
	}
	for condition := range r.conditions {
		row := r.sweep.cells(condition)
		for q := range quantities {
			row = append(row, r.estimate(condition, q).String())
		}
		t.Add(row...)
	}
	return t
}

// String writes the mean to four digits, or as far as the first digit of its margin.
func (e estimate) String() string {
	if e.runs == 0 {
		return "-"
	}
	decimals := 0
	if last := max(e.mean/1000, e.margin); last > 0 {
		decimals = max(-int(math.Floor(math.Log10(last))), 0)
	}
	text := fmt.Sprintf("%.*f ± %.*f", decimals, e.mean, decimals, e.margin)
	if decimals > 6 {
		text = fmt.Sprintf("%.4g ± %.1g", e.mean, e.margin)
	}
	if e.runs == 1 {
		text, _, _ = strings.Cut(text, " ")
	}
	return text
}

// plot gives each condition a row, with its mean speed and interval on a common axis.
func (r *SweepResults) plot() string {
	low, high := math.Inf(1), math.Inf(-1)
	for condition := range r.conditions {
		if e := r.estimate(condition, meanSpeed); e.runs > 0 {
			low, high = min(low, e.mean-e.margin), max(high, e.mean+e.margin)
		}
	}
	if low > high {
		return ""
	}
	if low == high {
		low, high = 0, cmp.Or(2*high, 1)
	}
	column := func(speed float64) int { return int(math.Round((speed - low) / (high - low) * (intervalWidth - 1))) }

	rows := report.Table{Headings: append(r.sweep.headings(), "mean speed (o) and its interval")}
	add := func(cells []string, picture string) { rows.Add(append(cells, picture)...) }
	for condition := range r.conditions {
		marks := []rune(strings.Repeat(" ", intervalWidth))
		if e := r.estimate(condition, meanSpeed); e.runs > 0 {
			from, to := column(e.mean-e.margin), column(e.mean+e.margin)
			copy(marks[from:], []rune(strings.Repeat("─", to-from)))
			marks[from], marks[to], marks[column(e.mean)] = '├', '┤', 'o'
		}
		add(r.sweep.cells(condition), "│"+string(marks))
	}
	const half = intervalWidth / 2
	stretch, blank := strings.Repeat("─", half-1), make([]string, len(r.sweep.Axes))
	add(blank, "└┬"+stretch+"┬"+stretch+"┬")
	add(blank, fmt.Sprintf("%-*.4g%-*.4g%.4g units/s", half-1, low, half, (low+high)/2, high))
	return rows.Text()
}

// mostFigures bounds the figures of one quantity. The table has every condition.
const mostFigures = 4

func (r *SweepResults) figures() []report.Figure {
	if len(r.sweep.Axes) == 0 {
		return []report.Figure{r.seedsFigure()}
	}
	return slices.Concat(
		r.figuresOf(meanSpeed, "Mean speed", "mean observed speed (units/s)"),
		r.figuresOf(speedDeviation, "Spread of the speeds", "standard deviation (units/s)"),
		r.figuresOf(passengers, "The crowd", "passengers at sea"),
		r.figuresOf(collisions, "Collisions", fmt.Sprintf("collisions in %d s", r.sweep.Seconds)),
	)
}

// figuresOf plots a quantity against the first axis, with a line for each combination of the others.
func (r *SweepResults) figuresOf(q quantity, title, label string) (figures []report.Figure) {
	across := r.sweep.Axes[0]
	lines := len(r.conditions) / len(across.Values)
	shown := min(lines, mostFigures*report.MaxSeries)
	caption := "One run at each point."
	if r.sweep.Seeds > 1 {
		caption = fmt.Sprintf("The average of %d seeds, with its 95%% confidence interval.", r.sweep.Seeds)
	}
	if shown < lines {
		caption += fmt.Sprintf(" Only the first %d of %d lines are charted.", shown, lines)
	}

	var all report.Graph
	for line := range shown {
		name := cmp.Or(r.sweep.name(r.sweep.values(line), 1), "measured")
		series := report.Series{Name: name, Style: report.Intervals}
		for i, x := range across.Values {
			if e := r.estimate(i*lines+line, q); e.runs > 0 {
				series.Points = append(series.Points, report.Point{X: x, Y: e.mean, Margin: e.margin})
			}
		}
		slices.SortStableFunc(series.Points, func(a, b report.Point) int { return cmp.Compare(a.X, b.X) })
		all = append(all, series)
	}
	for graph := range slices.Chunk(all, report.MaxSeries) {
		figures = append(figures, report.Figure{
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

func (r *SweepResults) seedsFigure() report.Figure {
	average := report.Series{Name: "average of all", Style: report.Theory}
	if e := r.estimate(0, meanSpeed); e.runs > 0 {
		last := float64(min(r.sweep.Seeds, mostSeedsShown))
		average.Points = []report.Point{{X: 0.5, Y: e.mean}, {X: last + 0.5, Y: e.mean}}
	}
	return report.Figure{
		Title:   "Mean speed, seed by seed",
		Caption: fmt.Sprintf("How much luck alone moves the result. At most %d runs are shown.", mostSeedsShown),
		XLabel:  "run", YLabel: "mean observed speed (units/s)",
		Picture: report.Graph{{Name: "one seed", Style: report.Dots, Points: r.firstMeans}, average},
	}
}
