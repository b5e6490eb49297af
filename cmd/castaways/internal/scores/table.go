// Package scores keeps the table of the best rounds.
package scores

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// keptRounds is how many ranked rounds the table keeps, and how many others.
const keptRounds = 100

// Round is a round that was played to its end.
type Round struct {
	Ended         time.Time `json:"ended"`
	Seed          uint64    `json:"seed"`
	Seconds       float64   `json:"seconds"`
	StandardRules bool      `json:"standard_rules"`
	Players       [2]Player `json:"players"` // in seat order
}

// Player is one side of a round.
type Player struct {
	Name      string `json:"name"`
	Bot       bool   `json:"bot"`
	Score     int    `json:"score"`
	Delivered int    `json:"delivered"`
}

// Ranked reports whether a round competes for a place: a person played it,
// under the standard rules. Other rounds are listed after those that do.
func (r Round) Ranked() bool { return r.StandardRules && !r.Players[r.Best()].Bot }

// Best returns the seat that a round is listed for: a person before a bot,
// then the higher score.
func (r Round) Best() sim.Player {
	first, second := r.Players[sim.Player1], r.Players[sim.Player2]
	if first.Bot && !second.Bot || first.Bot == second.Bot && second.Score > first.Score {
		return sim.Player2
	}
	return sim.Player1
}

// Table is rounds in order: the ranked ones, then the others, each best first.
type Table []Round

// arranged sorts rounds into a Table. Of equal scores, the earlier stays ahead.
func arranged(rounds []Round) Table {
	slices.SortStableFunc(rounds, func(a, b Round) int {
		return cmp.Compare(b.Players[b.Best()].Score, a.Players[a.Best()].Score)
	})
	table := Table{}
	for _, ranked := range []bool{true, false} {
		kind := slices.DeleteFunc(slices.Clone(rounds), func(r Round) bool { return r.Ranked() != ranked })
		table = append(table, kind[:min(len(kind), keptRounds)]...)
	}
	return table
}

// Lines returns a heading and a row for each round, in aligned columns.
func (t Table) Lines() (heading string, rows []string) {
	const nameWidth = 12
	const layout = "%3v  %5v  %s  %s %5v  %-10v  %v"
	name := func(name string) string {
		name = grid.Truncate(name, nameWidth)
		return name + strings.Repeat(" ", nameWidth-grid.Width(name))
	}
	for i, round := range t {
		place := "-"
		if round.Ranked() {
			place = fmt.Sprint(i + 1)
		}
		best, rival := round.Players[round.Best()], round.Players[round.Best().Rival()]
		rows = append(rows, fmt.Sprintf(layout,
			place, best.Score, name(best.Name), name(rival.Name), rival.Score, round.Ended.Local().Format(time.DateOnly), round.Seed))
	}
	return fmt.Sprintf(layout, "#", "Score", name("Player"), name("Rival"), "Score", "Date", "Seed"), rows
}
