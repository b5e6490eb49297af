// Package stats measures how fast the passengers of a sea move, and where they gather.
package stats

import "github.com/castaways/castaways/sim"

// Measurement is what was seen on one sea. A nil Summary means that nobody was there.
type Measurement struct {
	Seed      uint64             `json:"seed"`
	T         int                `json:"t"`              // seconds
	Mode      sim.Mode           `json:"mode,omitempty"` // unless calm
	Constants map[string]float64 `json:"constants"`
	Observed  *Summary           `json:"speed"`     // of all at sea, at each second from 1 to T
	Generated *Summary           `json:"generated"` // cruise speeds, once for each passenger
	Counts
	Histogram histogram `json:"histogram"`
	Seconds   []Second  `json:"seconds"`

	last   sim.View
	places places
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
func Measure(sea *sim.World, seconds int, done func()) *Measurement {
	m := &Measurement{T: seconds, Seconds: make([]Second, 0, seconds)}
	view := &m.last
	sea.View(view)
	m.Seed, m.Constants = view.Seed, ByKey(view.Rules.ConstantsOf(view.Mode))
	if view.Mode != sim.Calm {
		m.Mode = view.Mode
	}
	m.Histogram, m.places = newHistogram(view.Rules.Passengers.MeanSpeed), newPlaces(view.Rules.Sea.Size())

	var generated, observed Running
	var newcomers []sim.Passenger
	m.noteCruiseSpeeds(view.Passengers, &generated)
	for t := 1; t <= seconds; t++ {
		// Looking only once a second would miss those who leave at once: the fast ones.
		for range sim.TicksPerSecond {
			sea.Step(sim.Commands{})
			newcomers = sea.Newcomers(newcomers[:0])
			m.noteCruiseSpeeds(newcomers, &generated)
		}
		sea.View(view)
		m.Counts = Counts{view.Tally.Arrivals, view.Tally.Departures, view.Tally.Collisions}
		m.Seconds = append(m.Seconds, Second{t, len(view.Passengers), m.observe(view.Passengers, &observed), m.Counts})
		done()
	}
	m.Observed, m.Generated = observed.Summary(), generated.Summary()
	return m
}

// ByKey returns the values of some constants.
func ByKey(constants []sim.Constant) map[string]float64 {
	values := map[string]float64{}
	for _, c := range constants {
		values[c.Key] = c.Value
	}
	return values
}

func (m *Measurement) noteCruiseSpeeds(newcomers []sim.Passenger, generated *Running) {
	for i := range newcomers {
		generated.Add(newcomers[i].CruiseSpeed)
		m.Histogram.bin(newcomers[i].CruiseSpeed).Generated++
	}
}

// observe notes everybody's speed and place, and returns the summary of this moment alone.
func (m *Measurement) observe(passengers []sim.Passenger, always *Running) *Summary {
	var now Running
	for i := range passengers {
		speed := passengers[i].Velocity.Len()
		now.Add(speed)
		always.Add(speed)
		m.Histogram.bin(speed).Observed++
		m.places.add(passengers[i].Position)
	}
	return now.Summary()
}
