package league

import (
	"math"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
)

const (
	eloPerLogOdds = 400 / math.Ln10
	z95           = 1.959964 // standard errors to each side of a 95% interval
)

// Rating is a player's strength in Elo points above the league's other players
// taken together, with its 95% interval.
type Rating struct {
	Elo  int `json:"elo"`
	Low  int `json:"low"`
	High int `json:"high"`
}

// meetings counts a player's seat-swapped pairs of matches by the half-wins
// that they brought: from 0, for two losses, to 4. The pair is the sample, as
// its two matches share a rival, a map and a seed, and so are not independent.
type meetings [5]int

func (m *meetings) add(oneSeat, otherSeat referee.Points) {
	// Not finishing is a loss, even if the rival did not finish either.
	m[max(oneSeat-referee.Loss, 0)+max(otherSeat-referee.Loss, 0)]++
}

// rate returns nil for a player without a whole pair.
func rate(m meetings) *Rating {
	if m == (meetings{}) {
		return nil
	}
	// One pair lost and one won, which never took place, keep a perfect record
	// finite, and a few equal results from looking certain.
	m[0]++
	m[4]++

	var n, sum, squares float64
	for halfWins, count := range m {
		share := float64(halfWins) / 4
		n += float64(count)
		sum += float64(count) * share
		squares += float64(count) * share * share
	}
	mean := sum / n
	standardError := math.Sqrt((squares/n - mean*mean) / (n - 1))

	logOdds := math.Log(mean / (1 - mean))
	margin := z95 * standardError / (mean * (1 - mean))
	elo := func(logOdds float64) int { return int(math.Round(eloPerLogOdds * logOdds)) }
	return &Rating{elo(logOdds), elo(logOdds - margin), elo(logOdds + margin)}
}
