package stats

import (
	"cmp"
	"fmt"
	"math"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/figure"
	"github.com/castaways/castaways/sim"
)

// mostColumns is as many points in time as a chart can show.
const mostColumns = 300

func (m *Measurement) histogramFigure() figure.Figure {
	width := cmp.Or(m.requested().Mean/binsPerMean, 1)
	generated := figure.Series{Name: "generated", Style: figure.Bars, BarWidth: 0.4 * width}
	observed := figure.Series{Name: "observed", Style: figure.Bars, BarWidth: 0.4 * width}
	requested := figure.Series{Name: "requested", Style: figure.Theory}
	for _, bin := range m.Histogram {
		ofGenerated, ofObserved := m.shares(bin)
		generated.Points = append(generated.Points, figure.Point{X: bin.From + 0.3*width, Y: 100 * ofGenerated})
		observed.Points = append(observed.Points, figure.Point{X: bin.From + 0.7*width, Y: 100 * ofObserved})
		want := 100 * (m.requestedBelow(bin.From+width) - m.requestedBelow(bin.From))
		requested.Points = append(requested.Points,
			figure.Point{X: bin.From, Y: want}, figure.Point{X: bin.From + width, Y: want})
	}
	return figure.Figure{
		Title: "Passengers' speeds against the requested ones",
		Caption: "The generated speeds should follow the dashed line, which is the closed form: an even spread. " +
			"The last pair of bars takes in all higher speeds.",
		XLabel: "speed (units/s)", YLabel: "share of the speeds (%)",
		Picture: figure.Graph{generated, observed, requested},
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

func (m *Measurement) timeFigure() figure.Figure {
	columns, style := min(m.T, mostColumns), figure.Line
	if columns == 1 {
		style = figure.Dots
	}
	var graph figure.Graph
	for _, c := range m.curves(columns) {
		series := figure.Series{Name: c.name, Style: style}
		for column, speed := range c.speeds {
			if !math.IsNaN(speed) {
				series.Points = append(series.Points, figure.Point{X: float64((column + 1) * m.T / columns), Y: speed})
			}
		}
		graph = append(graph, series)
	}
	return figure.Figure{
		Title: "Speed over time", Caption: "The highest, mean and lowest speed among those at sea.",
		XLabel: "time (s)", YLabel: "observed speed (units/s)", Picture: graph,
	}
}

func (m *Measurement) placesFigure() figure.Figure {
	obstacles := append([]sim.Circle{}, m.last.Reefs...)
	if m.last.Ship.Radius > 0 {
		obstacles = append(obstacles, m.last.Ship)
	}
	return figure.Figure{
		Title: "Where passengers gather",
		Caption: fmt.Sprintf("How often someone was seen in each part of the sea, where 1 is the average. "+
			"There were %d sightings; a longer --duration smooths the map. "+
			"Each of the sea.height rows is two units tall.", m.Observed.Count),
		XLabel: "from the west edge (units)", YLabel: "from the north edge (units)",
		Picture: figure.Map{
			Size: m.last.Rules.Sea.Size(), Columns: m.places.columns,
			Values: m.places.crowding(m.Observed.Count), Obstacles: obstacles,
		},
	}
}
