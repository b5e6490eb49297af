// Package rating turns the results of matches into ranks and Elo ratings.
//
// The sample is the pair of matches that differ only in their seats. The two share an opponent, a map and a
// seed, so they are not independent.
package rating

import (
	"cmp"
	"math"
)

const (
	// MaxElo stands for no bound in an interval of [Pairs.Gap].
	MaxElo = 1200

	// z95 is how many standard errors lie to each side of a 95% interval.
	z95 = 1.959964
)

// Ranks numbers a list that is sorted best first, from 1. Equal scores share a rank, as in 1, 2, 2, 4.
func Ranks[T any](sorted []T, score func(T) int) []int {
	ranks := make([]int, len(sorted))
	for i := range sorted {
		ranks[i] = i + 1
		if i > 0 && score(sorted[i]) == score(sorted[i-1]) {
			ranks[i] = ranks[i-1]
		}
	}
	return ranks
}

// Outcome is a match of two as one of them sees it, in half wins.
type Outcome int

// The outcomes.
const (
	Loss Outcome = iota
	Tie
	Win
)

// OutcomeOf compares the points that two players took from a match. If neither finished it is a tie, because
// Elo takes the two players' shares to add up to 1.
func OutcomeOf[Points cmp.Ordered](own, opponent Points) Outcome {
	return Tie + Outcome(cmp.Compare(own, opponent))
}

// Record counts a player's matches. The JSON names are for scripts, and stay.
type Record struct {
	Wins   int `json:"wins"`
	Ties   int `json:"ties"`
	Losses int `json:"losses"`
}

// Add counts one match.
func (r *Record) Add(outcome Outcome) {
	switch outcome {
	case Win:
		r.Wins++
	case Tie:
		r.Ties++
	case Loss:
		r.Losses++
	}
}

// Pairs counts a player's pairs of matches.
type Pairs struct {
	ByHalfWins [2*Win + 1]int // from 0, for two losses, to 4

	// Repeats is how many of them went as an earlier one did, and so are no evidence. They still say how
	// often things go that way, so they are not left out: every pair weighs less instead.
	Repeats int
}

// Add counts one pair.
func (p *Pairs) Add(oneSeat, otherSeat Outcome) { p.ByHalfWins[oneSeat+otherSeat]++ }

// Count returns how many pairs there are.
func (p Pairs) Count() (n int) {
	for _, count := range p.ByHalfWins {
		n += count
	}
	return n
}

// distinct returns how many pairs are no repeats.
func (p Pairs) distinct() float64 { return float64(p.Count() - p.Repeats) }

// weigh returns how much evidence some of the pairs are.
func (p Pairs) weigh(count int) float64 {
	return float64(count) * p.distinct() / float64(max(p.Count(), 1))
}

// shareOf returns the share of one pair that some half wins are.
func shareOf(halfWins int) float64 { return float64(halfWins) / float64(2*Win) }

// sums adds up the pairs' shares, and their squares.
func (p Pairs) sums() (shares, squares float64) {
	for halfWins, count := range p.ByHalfWins {
		share := shareOf(halfWins)
		shares += p.weigh(count) * share
		squares += p.weigh(count) * share * share
	}
	return shares, squares
}

// share is the mean of the pairs' shares. A perfect record counts as one tie short of it, to keep Elo finite.
func (p Pairs) share() float64 {
	won, _ := p.sums()
	n, tie := p.distinct(), shareOf(int(Tie))
	return min(max(won, tie), n-tie) / n
}

// Rating is a lead in Elo points, with its 95% interval.
type Rating struct {
	Elo  int `json:"elo"`
	Low  int `json:"low"`
	High int `json:"high"`
}

// Rate returns the lead over the opponents taken together, or nil if there is no pair. Its interval needs the
// number of pairs to be fixed beforehand, as in a league.
func (p Pairs) Rate() *Rating {
	n := p.distinct()
	if n == 0 {
		return nil
	}
	// Pairs that vary less than tosses of a coin are worth more tosses. Half a pair won and half a pair lost are
	// added here, so that a few equal results do not look certain.
	shares, squares := p.sums()
	mean, meanSquare := (shares+0.5)/(n+1), (squares+0.5)/(n+1)
	tosses := n * mean * (1 - mean) / (meanSquare - mean*mean)

	low, high := wilson(p.share(), tosses)
	return &Rating{elo(p.share()), elo(low), elo(high)}
}

// wilson returns Wilson's 95% interval for the share of heads in some tosses.
func wilson(share, tosses float64) (low, high float64) {
	pull := z95 * z95 / tosses
	centre, margin := share+pull/2, math.Sqrt(pull*share*(1-share)+pull*pull/4)
	return (centre - margin) / (1 + pull), (centre + margin) / (1 + pull)
}

// elo returns the lead in rating that brings a share of the wins.
func elo(share float64) int { return int(math.Round(400 * math.Log10(share/(1-share)))) }
