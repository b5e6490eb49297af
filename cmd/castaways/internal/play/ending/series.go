package ending

import (
	"slices"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
)

// Series counts the rounds that the same boats have rowed.
type Series struct {
	BestOf int // below 2 for no end
	Rounds int
	Wins   [sim.MaxBoats]int
	Draws  int
}

// Before returns the series that a new round belongs to: this one, or a fresh one if this is decided.
// Boats that do not row against each other play no best of N.
func (s Series) Before(first *sim.View) Series {
	if _, decided := s.champion(); decided {
		s = Series{BestOf: s.BestOf}
	}
	if !Contested(first) {
		s.BestOf = 0
	}
	return s
}

// After returns the series with a finished round counted.
func (s Series) After(last *sim.View) Series {
	s.Rounds++
	switch winner, decided := last.Leader(); {
	case !Contested(last):
	case decided:
		s.Wins[winner]++
	default:
		s.Draws++
	}
	return s
}

// Open reports whether this is a best of N that nobody has won yet.
func (s Series) Open() bool {
	_, decided := s.champion()
	return s.BestOf > 1 && !decided
}

// Announce returns the title of the coming round of a best of N, and otherwise nothing.
func (s Series) Announce(words *lang.Words) string {
	if s.BestOf < 2 {
		return ""
	}
	return words.Phrase("Round %d, best of %d", s.Rounds+1, s.BestOf)
}

// champion is the first to win more than half of N.
func (s Series) champion() (champion sim.Player, decided bool) {
	leader := slices.Index(s.Wins[:], slices.Max(s.Wins[:]))
	return sim.Player(leader), s.BestOf > 1 && s.Wins[leader] > s.BestOf/2
}
