package stats

import (
	"fmt"
	"math"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/figure"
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
			{Plot: m.histogramPlot(), Figures: []figure.Figure{m.histogramFigure()}},
			{Plot: m.timePlot(), Figures: []figure.Figure{m.timeFigure(), m.placesFigure()}},
		}
	}
	counts := fmt.Sprintf("Counted: %d collisions between passengers, %d new arrivals, "+
		"%d departures over an edge (each one replaced).", m.Collisions, m.Arrivals, m.Departures)
	constants := ConstantTable(m.last.Rules.ConstantsOf(m.Mode))
	return report.Section{
		Title: fmt.Sprintf("Speeds over t = %d s, seed %d%s", m.T, m.Seed, InMode(m.Mode)),
		Parts: append(parts, report.Part{Text: counts}, report.Part{Table: constants}),
	}
}

// InMode ends a title. It says nothing of the usual mode.
func InMode(mode sim.Mode) string {
	if mode == "" || mode == sim.Calm {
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

// ConstantTable lists constants under the tables of the rules file, several to a row.
func ConstantTable(constants []sim.Constant) report.Table {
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
