package league

import (
	"math"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
)

// z95 is how many standard errors lie to each side of a 95% interval.
const z95 = 1.959964

// Rating is a player's strength in Elo points above the league's other players
// taken together, with its 95% interval.
type Rating struct {
	Elo  int `json:"elo"`
	Low  int `json:"low"`
	High int `json:"high"`
}

// pairCounts counts a player's seat-swapped pairs of matches by the half-wins
// that they brought: from 0, for two losses, to 4. The pair is the sample, as
// its two matches share a rival, a map and a seed, and so are not independent.
type pairCounts [5]int

func (counts *pairCounts) add(oneSeat, otherSeat referee.Points) {
	counts[halfWins(oneSeat)+halfWins(otherSeat)]++
}

// halfWins counts not finishing as a loss, even if the rival did not finish either.
func halfWins(points referee.Points) int { return int(max(points-referee.Loss, 0)) }

// rate returns nil for a player without a whole pair.
func rate(counts pairCounts) *Rating {
	if counts == (pairCounts{}) {
		return nil
	}
	var n, sum, squares float64
	for halves, count := range counts {
		share := float64(halves) / 4
		n += float64(count)
		sum += float64(count) * share
		squares += float64(count) * share * share
	}
	// A perfect record counts as one tie short of it, to stay finite.
	share := min(max(sum, 0.25), n-0.25) / n

	// Pairs that vary less than tosses of a coin are worth more tosses. Half a
	// pair won and half a pair lost are added here, so that a few equal results
	// do not look certain.
	mean, meanSquare := (sum+0.5)/(n+1), (squares+0.5)/(n+1)
	tosses := n * mean * (1 - mean) / (meanSquare - mean*mean)

	low, high := wilson(share, tosses)
	return &Rating{elo(share), elo(low), elo(high)}
}

// wilson returns Wilson's 95% interval for the share of heads in some tosses.
func wilson(share, tosses float64) (low, high float64) {
	pull := z95 * z95 / tosses
	centre, margin := share+pull/2, math.Sqrt(pull*share*(1-share)+pull*pull/4)
	return (centre - margin) / (1 + pull), (centre + margin) / (1 + pull)
}

// elo returns the lead in rating that brings a share of the wins.
func elo(share float64) int { return int(math.Round(400 * math.Log10(share/(1-share)))) }
