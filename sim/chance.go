package sim

import "golang.org/x/exp/rand"

// streams keeps each use of chance apart, so that a change in one, such as a
// higher arrival rate, leaves the draws of the others as they were.
type streams struct {
	reefs, arrivals, drift, ties, happenings stream
}

// stream is a source of random numbers, all of them the same on every processor.
type stream struct{ source rand.PCGSource }

func newStreams(seed uint64) streams {
	var master rand.PCGSource
	master.Seed(seed)
	next := func() (s stream) {
		s.source.Seed(master.Uint64())
		return s
	}
	return streams{next(), next(), next(), next(), next()} // a new one goes last, or every seed changes
}

// uniform returns a number in [0, 1).
func (s *stream) uniform() float64 { return float64(float64(s.source.Uint64()>>11) / (1 << 53)) }

// between returns a number from low up to high.
func (s *stream) between(low, high float64) float64 {
	return low + float64((high-low)*s.uniform())
}

// below returns a whole number from 0 to n-1.
func (s *stream) below(n int) int { return int(s.uniform() * float64(n)) }

// count returns a whole number with the given mean: its fraction is drawn.
func (s *stream) count(mean float64) int { return int(mean + s.uniform()) }
