package match

import (
	"slices"

	"github.com/castaways/castaways/sim"
)

// Series is the count of wins in a match.
type Series struct {
	BestOf int // below 2 for no end
	Rounds int
	Wins   [sim.MaxBoats]int
	Draws  int
}

// Champion returns the first to win more than half of a best of N.
func (s Series) Champion() (champion sim.Player, decided bool) {
	leader := slices.Index(s.Wins[:], slices.Max(s.Wins[:]))
	return sim.Player(leader), s.BestOf > 1 && s.Wins[leader] > s.BestOf/2
}

// Open reports whether this is a best of N that nobody has won yet.
func (s Series) Open() bool {
	_, decided := s.Champion()
	return s.BestOf > 1 && !decided
}

// before returns the series that a new round belongs to: this one, or a fresh one if this is decided.
// Boats that do not row against each other play no best of N.
func (s Series) before(first *sim.View) Series {
	if _, decided := s.Champion(); decided {
		s = Series{BestOf: s.BestOf}
	}
	if !first.Contested() {
		s.BestOf = 0
	}
	return s
}

// after returns the series with a finished round counted.
func (s Series) after(last *sim.View) Series {
	s.Rounds++
	if !last.Contested() {
		return s
	}
	if winner, decided := last.Leader(); decided {
		s.Wins[winner]++
	} else {
		s.Draws++
	}
	return s
}
