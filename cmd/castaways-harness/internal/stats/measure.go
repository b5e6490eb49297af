// Package stats measures how fast the passengers of a sea move, and reports it
// as text, JSON or CSV.
package stats

import (
	"github.com/castaways/castaways/sim"
)

// Report is what was seen on one sea. A nil Summary means that nobody was there.
type Report struct {
	Seed      uint64             `json:"seed"`
	T         int                `json:"t"` // seconds
	Constants map[string]float64 `json:"constants"`
	Observed  *Summary           `json:"speed"`     // of all at sea, at each second from 1 to T
	Generated *Summary           `json:"generated"` // cruise speeds, once for each passenger
	Counts
	Histogram histogram `json:"histogram"`
	Seconds   []Second  `json:"seconds"`

	rules sim.Rules
}

// Counts are totals since the start.
type Counts struct {
	Arrivals   int `json:"arrivals"`
	Departures int `json:"departures"`
	Collisions int `json:"collisions"`
}

// Second is the sea at one whole second.
type Second struct {
	T          int      `json:"t"`
	Passengers int      `json:"passengers"`
	Observed   *Summary `json:"speed"`
	Counts
}

// Measure steps a new sea for some seconds, and calls done after each.
func Measure(sea *sim.World, seconds int, done func()) Report {
	var m meter
	sea.View(&m.view)
	m.bins = newHistogram(m.view.Rules.Passengers.MeanSpeed)
	m.noteNewcomers()

	report := Report{Seed: m.view.Seed, T: seconds, Constants: map[string]float64{}, rules: m.view.Rules}
	for _, c := range report.rules.Constants() {
		report.Constants[c.Key] = c.Value
	}
	for t := 1; t <= seconds; t++ {
		// Looking only once a second would miss those who leave at once: the fast ones.
		for range sim.TicksPerSecond {
			sea.Step(sim.Commands{})
			sea.View(&m.view)
			m.noteNewcomers()
		}
		report.Counts = Counts{m.view.Tally.Arrivals, m.view.Tally.Departures, m.view.Tally.Collisions}
		report.Seconds = append(report.Seconds, Second{t, len(m.view.Passengers), m.observe(), report.Counts})
		done()
	}
	report.Observed, report.Generated, report.Histogram = m.observed.summary(), m.generated.summary(), m.bins
	return report
}

type meter struct {
	view                sim.View
	newest              sim.PassengerID
	generated, observed running
	bins                histogram
}

func (m *meter) noteNewcomers() {
	known := m.newest
	for i := range m.view.Passengers {
		if p := &m.view.Passengers[i]; p.ID > known {
			m.newest = max(m.newest, p.ID)
			m.generated.add(p.CruiseSpeed)
			m.bins.bin(p.CruiseSpeed).Generated++
		}
	}
}

// observe notes everybody's speed, and returns the summary of this moment alone.
func (m *meter) observe() *Summary {
	var now running
	for _, p := range m.view.Passengers {
		speed := p.Velocity.Len()
		now.add(speed)
		m.observed.add(speed)
		m.bins.bin(speed).Observed++
	}
	return now.summary()
}
