// Package stats measures how fast the passengers of a sea move, and where they
// gather: on one sea, or in a sweep over every combination of some constants.
package stats

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// Measurement is what was seen on one sea. A nil Summary means that nobody was there.
type Measurement struct {
	Seed      uint64             `json:"seed"`
	T         int                `json:"t"`              // seconds
	Mode      sim.Mode           `json:"mode,omitempty"` // unless it is the default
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
	m.Seed, m.Constants = view.Seed, valuesByKey(view.Rules.ConstantsOf(view.Mode))
	if !isDefault(view.Mode) {
		m.Mode = view.Mode
	}
	m.Histogram, m.places = newHistogram(view.Rules.Passengers.MeanSpeed), newPlaces(view.Rules.Sea.Size())

	var generated, observed running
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
	m.Observed, m.Generated = observed.summary(), generated.summary()
	return m
}

// valuesByKey returns the values of some constants.
func valuesByKey(constants []sim.Constant) map[string]float64 {
	values := map[string]float64{}
	for _, c := range constants {
		values[c.Key] = c.Value
	}
	return values
}

func (m *Measurement) noteCruiseSpeeds(newcomers []sim.Passenger, generated *running) {
	for i := range newcomers {
		generated.add(newcomers[i].CruiseSpeed)
		m.Histogram.bin(newcomers[i].CruiseSpeed).Generated++
	}
}

// observe notes everybody's speed and place, and returns the summary of this moment alone.
func (m *Measurement) observe(passengers []sim.Passenger, always *running) *Summary {
	var now running
	for i := range passengers {
		speed := passengers[i].Velocity.Len()
		now.add(speed)
		always.add(speed)
		m.Histogram.bin(speed).Observed++
		m.places.add(passengers[i].Position)
	}
	return now.summary()
}

// Summary describes a set of speeds, in units/s.
type Summary struct {
	Count  int     `json:"count"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
	Mean   float64 `json:"mean"`
	StdDev float64 `json:"stddev"` // of the population
}

// running builds a Summary in constant memory, by Welford's method, which
// stays accurate when the numbers hardly differ.
type running struct {
	count           int
	min, max, mean  float64
	squaredDistance float64 // from the mean, summed
}

// add takes in one more number.
func (r *running) add(x float64) {
	if r.count == 0 {
		r.min, r.max = x, x
	}
	r.count++
	r.min, r.max = min(r.min, x), max(r.max, x)
	before := x - r.mean
	r.mean += before / float64(r.count)
	r.squaredDistance += float64(before * (x - r.mean))
}

// summary returns nil if there were no numbers.
func (r *running) summary() *Summary {
	if r.count == 0 {
		return nil
	}
	return &Summary{r.count, r.min, r.max, r.mean, math.Sqrt(r.squaredDistance / float64(r.count))}
}

// Bin counts the speeds from its own From up to that of the next bin.
type Bin struct {
	From      float64 `json:"from"`
	Generated int     `json:"generated"`
	Observed  int     `json:"observed"`
}

// histogram has bins of equal width. The last one has no upper end.
type histogram []Bin

// binsPerMean is how many bins lie below the requested mean speed.
const binsPerMean = 6

// newHistogram spans twice the mean, which holds every cruise speed.
func newHistogram(meanSpeed float64) histogram {
	width := meanSpeed / binsPerMean
	if width == 0 {
		return make(histogram, 1)
	}
	bins := make(histogram, 2*binsPerMean+1)
	for i := range bins {
		bins[i].From = float64(i) * width
	}
	return bins
}

func (h histogram) bin(speed float64) *Bin {
	i := len(h) - 1
	for i > 0 && speed < h[i].From {
		i--
	}
	return &h[i]
}

// mapSide is how many cells lie along the sea's longer side.
const mapSide = 40

// places counts the sightings in each cell of a coarse map.
type places struct {
	columns, rows int
	cellsPerUnit  physics.Vec
	sightings     []int // row by row
}

func newPlaces(size physics.Vec) places {
	cellSide := max(size.X, size.Y) / mapSide
	columns, rows := max(math.Round(size.X/cellSide), 2), max(math.Round(size.Y/cellSide), 2)
	return places{
		columns: int(columns), rows: int(rows),
		cellsPerUnit: physics.Vec{X: columns / size.X, Y: rows / size.Y},
		sightings:    make([]int, int(columns*rows)),
	}
}

func (p *places) add(position physics.Vec) {
	column := min(int(position.X*p.cellsPerUnit.X), p.columns-1)
	row := min(int(position.Y*p.cellsPerUnit.Y), p.rows-1)
	p.sightings[row*p.columns+column]++
}

// crowding returns each cell's sightings, as a multiple of the mean of all cells.
func (p *places) crowding(total int) []float64 {
	multiples := make([]float64, len(p.sightings))
	for i, sightings := range p.sightings {
		multiples[i] = float64(sightings) * float64(len(multiples)) / float64(total)
	}
	return multiples
}
