package referee

import (
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// Points is what a match is worth in a championship.
type Points int

// The points of every game.
const (
	Unfinished Points = iota
	Loss
	Tie
	Win
)

// Result is how one player did in one match.
type Result struct {
	Name    string          `json:"name"`
	Verdict verdict.Verdict `json:"verdict"`
	Score   int             `json:"score"`
	Points  Points          `json:"points"`
	Reason  string          `json:"reason,omitempty"` // for any verdict but ok
	Note    string          `json:"note,omitempty"`   // from the game
	Account string          `json:"-"`                // where the score came from
	Conduct `json:"-"`
}

// judge turns the game's outcomes into results. Whatever the game says, a
// player at fault has not finished.
func judge(seats []*seat, outcomes []game.Outcome) []Result {
	results := make([]Result, len(seats))
	for i, s := range seats {
		own := outcomes[i]
		results[i] = Result{Name: s.Name, Verdict: verdict.OK, Score: own.Score, Note: own.Note, Account: own.Account}
		if s.fault != nil {
			results[i].Verdict, results[i].Reason, results[i].Note = s.fault.Verdict, s.fault.Reason, ""
			outcomes[i].Finished = false
		}
	}
	for i := range results {
		results[i].Points = points(outcomes, i)
	}
	return results
}

func points(outcomes []game.Outcome, seat int) Points {
	own := outcomes[seat]
	if !own.Finished {
		return Unfinished
	}
	earned := Win
	for i, rival := range outcomes {
		switch {
		case i == seat || !rival.Finished:
		case rival.Rank < own.Rank:
			return Loss
		case rival.Rank == own.Rank:
			earned = Tie
		}
	}
	return earned
}
