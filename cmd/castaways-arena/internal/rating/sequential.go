package rating

import (
	"math"
	"slices"
)

// Conclusion is the answer to "is it better?".
type Conclusion string

// The conclusions.
const (
	Better    Conclusion = "better"
	Worse     Conclusion = "worse"
	Undecided Conclusion = "undecided"
)

// errorRate bounds the chance of Better for a player that is not, and that of Worse likewise, however many pairs
// are played.
const errorRate = 0.025

// stakes are the parts of their purses that the gamblers of exceeds bet.
var stakes = []float64{0.04, 0.08, 0.14, 0.22, 0.32, 0.45, 0.62, 0.85}

// mirrored is the record as the opponent sees it.
func (p Pairs) mirrored() Pairs {
	slices.Reverse(p.ByHalfWins[:])
	return p
}

// exceeds tests whether the player's true share is above a given one.
//
// Some gamblers start with one coin between them. Each stakes a fixed part of
// her purse on every pair, at odds that are fair for the given share. If the true
// share is no higher they cannot expect to gain, and by Ville's inequality the
// chance that they ever hold 1/errorRate coins is at most errorRate. Repeats take
// a root of each purse, which brings their sum no nearer to that.
func (p Pairs) exceeds(share float64) bool {
	var coins float64
	for _, stake := range stakes {
		var growth float64 // its logarithm
		for halfWins, count := range p.ByHalfWins {
			growth += p.weigh(count) * math.Log(1-stake+stake*shareOf(halfWins)/share)
		}
		coins += math.Exp(growth) / float64(len(stakes))
	}
	return coins >= 1/errorRate
}

// Conclude runs the sequential test. It may be called after every pair.
func (p Pairs) Conclude() Conclusion {
	switch {
	case p.exceeds(0.5):
		return Better
	case p.mirrored().exceeds(0.5):
		return Worse
	}
	return Undecided
}

// leastShare is the lowest that the test does not rule out.
func (p Pairs) leastShare() float64 {
	const halvings = 30
	low, high := 0.0, 1.0
	for range halvings {
		if middle := (low + high) / 2; p.exceeds(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// Gap returns the lead over a single opponent, from at least one pair. Its interval holds wherever play was
// stopped, and leaves out zero exactly when there is a conclusion.
func (p Pairs) Gap() Rating {
	return Rating{Elo: boundedElo(p.share()), Low: p.leastElo(), High: -p.mirrored().leastElo()}
}

func (p Pairs) leastElo() int {
	least := boundedElo(p.leastShare())
	if p.exceeds(0.5) {
		return max(least, 1)
	}
	return min(least, 0)
}

// boundedElo is elo for a share that may be 0 or 1.
func boundedElo(share float64) int {
	const almostNone = 1e-6
	return min(max(elo(min(max(share, almostNone), 1-almostNone)), -MaxElo), MaxElo)
}
