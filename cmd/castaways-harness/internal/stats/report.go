package stats

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/guptarohit/asciigraph"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/sim"
)

const aboutSpeeds = `Requested is what the rules ask for. Generated is each passenger's cruise speed, counted once.
Observed is the speed of everyone at sea, at every second. The fast leave sooner, which lowers its mean; a collision
changes a speed until the next draw, which widens its range. Stddev, the standard deviation, is how far a speed
typically is from the mean.`

// Section puts the measurement in words and pictures.
func (m *Measurement) Section() report.Section {
	parts := []report.Part{{Text: "The sea was empty at every second, so there are no speeds to report."}}
	if m.Observed != nil {
		parts = []report.Part{
			{Text: aboutSpeeds, Table: m.speedTable()},
			{Plot: m.histogramPlot(), Figures: []report.Figure{m.histogramFigure()}},
			{Plot: m.timePlot(), Figures: []report.Figure{m.timeFigure(), m.placesFigure()}},
		}
	}
	counts := fmt.Sprintf("Counted: %d collisions between passengers, %d new arrivals, "+
		"%d departures over an edge (each one replaced).", m.Collisions, m.Arrivals, m.Departures)
	constants := constantTable(m.last.Rules.ConstantsOf(m.Mode))
	return report.Section{
		Title: fmt.Sprintf("Speeds over t = %d s, seed %d%s", m.T, m.Seed, inMode(m.Mode)),
		Parts: append(parts, report.Part{Text: counts}, report.Part{Table: constants}),
	}
}

func isDefault(mode sim.Mode) bool { return mode == "" || mode == sim.Modes()[0] }

// inMode names a mode at the end of a title, unless it is the default.
func inMode(mode sim.Mode) string {
	if isDefault(mode) {
		return ""
	}
	return fmt.Sprintf(", in %s mode", mode)
}

// requested describes the uniform range of cruise speeds that the rules ask for.
func (m *Measurement) requested() *Summary {
	mean := m.last.Rules.Passengers.MeanSpeed
	half := mean * m.last.Rules.Passengers.SpeedSpread
	return &Summary{Min: mean - half, Max: mean + half, Mean: mean, StdDev: half / math.Sqrt(3)}
}

func (m *Measurement) speedTable() report.Table {
	table := report.Table{Headings: []string{"units/s", ">min", ">max", ">mean", ">stddev", ">count"}}
	short := func(speed float64) string { return fmt.Sprintf("%.4g", speed) }
	add := func(name string, s *Summary, count string) {
		table.Add(name, short(s.Min), short(s.Max), short(s.Mean), short(s.StdDev), count)
	}
	add("requested", m.requested(), "-")
	add("generated", m.Generated, fmt.Sprint(m.Generated.Count))
	add("observed", m.Observed, fmt.Sprint(m.Observed.Count))
	return table
}

// constantTable lists constants under the tables of the rules file, several to a row.
func constantTable(constants []sim.Constant) report.Table {
	const widest = report.LineWidth - len("passengers  ")
	table := report.Table{Headings: []string{"rules", "constants"}}
	var current string
	for _, c := range constants {
		group, name, _ := strings.Cut(c.Key, ".")
		entry := fmt.Sprintf("%s=%.10g", name, c.Value)
		if group != current {
			current = group
			table.Add(group, entry)
		} else if row := table.Rows[len(table.Rows)-1]; len(row[1])+1+len(entry) > widest {
			table.Add("", entry)
		} else {
			row[1] += " " + entry
		}
	}
	return table
}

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
		var maxima, means, minima running
		for _, second := range m.Seconds[from:max((column+1)*m.T/columns, from+1)] {
			if s := second.Observed; s != nil {
				maxima.add(s.Max)
				means.add(s.Mean)
				minima.add(s.Min)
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

// mostColumns is as many points in time as a figure can show.
const mostColumns = 300

func (m *Measurement) histogramFigure() report.Figure {
	width := cmp.Or(m.requested().Mean/binsPerMean, 1)
	generated := report.Series{Name: "generated", Style: report.Bars, BarWidth: 0.4 * width}
	observed := report.Series{Name: "observed", Style: report.Bars, BarWidth: 0.4 * width}
	requested := report.Series{Name: "requested", Style: report.Theory}
	for _, bin := range m.Histogram {
		ofGenerated, ofObserved := m.shares(bin)
		generated.Points = append(generated.Points, report.Point{X: bin.From + 0.3*width, Y: 100 * ofGenerated})
		observed.Points = append(observed.Points, report.Point{X: bin.From + 0.7*width, Y: 100 * ofObserved})
		want := 100 * (m.requestedBelow(bin.From+width) - m.requestedBelow(bin.From))
		requested.Points = append(requested.Points,
			report.Point{X: bin.From, Y: want}, report.Point{X: bin.From + width, Y: want})
	}
	return report.Figure{
		Title: "Passengers' speeds against the requested ones",
		Caption: "The generated speeds should follow the dashed line, which is the closed form: an even spread. " +
			"The last pair of bars takes in all higher speeds.",
		XLabel: "speed (units/s)", YLabel: "share of the speeds (%)",
		Picture: report.Graph{generated, observed, requested},
	}
}

// requestedBelow returns the share of cruise speeds that should be below a speed.
func (m *Measurement) requestedBelow(speed float64) float64 {
	switch r := m.requested(); {
	case speed <= r.Min:
		return 0
	case speed >= r.Max:
		return 1
	default:
		return (speed - r.Min) / (r.Max - r.Min)
	}
}

func (m *Measurement) timeFigure() report.Figure {
	columns, style := min(m.T, mostColumns), report.Curve
	if columns == 1 {
		style = report.Dots
	}
	var graph report.Graph
	for _, c := range m.curves(columns) {
		series := report.Series{Name: c.name, Style: style}
		for column, speed := range c.speeds {
			if !math.IsNaN(speed) {
				series.Points = append(series.Points, report.Point{X: float64((column + 1) * m.T / columns), Y: speed})
			}
		}
		graph = append(graph, series)
	}
	return report.Figure{
		Title: "Speed over time", Caption: "The highest, mean and lowest speed among those at sea.",
		XLabel: "time (s)", YLabel: "observed speed (units/s)", Picture: graph,
	}
}

func (m *Measurement) placesFigure() report.Figure {
	obstacles := append([]sim.Circle{}, m.last.Reefs...)
	if m.last.Ship.Radius > 0 {
		obstacles = append(obstacles, m.last.Ship)
	}
	return report.Figure{
		Title: "Where passengers gather",
		Caption: fmt.Sprintf("How often someone was seen in each part of the sea, where 1 is the average. "+
			"There were %d sightings; a longer --duration smooths the map. "+
			"Each of the sea.height rows is two units tall.", m.Observed.Count),
		XLabel: "from the west edge (units)", YLabel: "from the north edge (units)",
		Picture: report.Map{
			Size: m.last.Rules.Sea.Size(), Columns: m.places.columns,
			Values: m.places.crowding(m.Observed.Count), Obstacles: obstacles,
		},
	}
}
