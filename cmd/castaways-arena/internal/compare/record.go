package compare

import (
	"math"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/league"
)

// Verdict is the answer to "is it better?".
type Verdict string

// The verdicts.
const (
	Better    Verdict = "better"
	Worse     Verdict = "worse"
	Undecided Verdict = "undecided"
)

const (
	// errorRate bounds the chance of "better" for a player that is not, and
	// that of "worse" likewise, however many pairs are played.
	errorRate = 0.025

	// MaxElo stands for no bound, as after a perfect record.
	MaxElo = 1200

	quartersInAPair = 4
)

// record counts pairs of matches by the candidate's share of each, in quarters:
// from 0, for two losses, to 4. The pair is the sample, as its matches share a seed.
type record [quartersInAPair + 1]int

func (r record) pairs() (n int) {
	for _, count := range r {
		n += count
	}
	return n
}

// mirrored is the record as the rival sees it.
func (r record) mirrored() record { return record{r[4], r[3], r[2], r[1], r[0]} }

// exceeds tests whether the candidate's true share is above a given one.
//
// Some gamblers start with one coin between them. Each stakes a fixed part of
// her purse on every pair, at odds that are fair for the given share. If the true
// share is no higher they cannot expect to gain, and by Ville's inequality the
// chance that they ever hold 1/errorRate coins is at most errorRate.
func (r record) exceeds(share float64) bool {
	stakes := []float64{0.04, 0.08, 0.14, 0.22, 0.32, 0.45, 0.62, 0.85}
	var coins float64
	for _, stake := range stakes {
		var growth float64 // its logarithm
		for quarters, count := range r {
			won := float64(quarters) / quartersInAPair
			growth += float64(count) * math.Log(1-stake+stake*won/share)
		}
		coins += math.Exp(growth) / float64(len(stakes))
	}
	return coins >= 1/errorRate
}

func (r record) verdict() Verdict {
	switch {
	case r.exceeds(0.5):
		return Better
	case r.mirrored().exceeds(0.5):
		return Worse
	}
	return Undecided
}

// leastShare is the lowest that the test does not rule out.
func (r record) leastShare() float64 {
	const halvings = 30
	low, high := 0.0, 1.0
	for range halvings {
		if middle := (low + high) / 2; r.exceeds(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// gap returns the candidate's lead, and an interval that holds whenever play was
// stopped. It leaves out zero exactly when there is a verdict.
func (r record) gap() league.Rating {
	var won float64
	for quarters, count := range r {
		won += float64(quarters*count) / quartersInAPair
	}
	// As in a league, a perfect record counts as one tie short of it.
	n := float64(r.pairs())
	share := min(max(won, 0.25), n-0.25) / n
	return league.Rating{Elo: int(math.Round(elo(share))), Low: r.leastElo(), High: -r.mirrored().leastElo()}
}

func (r record) leastElo() int {
	least := int(math.Round(elo(r.leastShare())))
	if r.exceeds(0.5) {
		return max(least, 1)
	}
	return min(least, 0)
}

// elo returns the lead in rating that brings a share of the wins.
func elo(share float64) float64 { return min(max(400*math.Log10(share/(1-share)), -MaxElo), MaxElo) }
