// Package scores keeps the tables of the best rounds: one for each mode and number of boats.
package scores

import (
	"cmp"
	"slices"
	"time"

	"github.com/castaways/castaways/sim"
)

// Kept is how many ranked rounds a table keeps, and how many others.
const Kept = 100

// Round is a round that was played to its end.
type Round struct {
	Ended         time.Time `json:"ended"`
	Mode          sim.Mode  `json:"mode"`
	Seed          uint64    `json:"seed"`
	Seconds       float64   `json:"seconds"`
	StandardRules bool      `json:"standard_rules"`
	Players       []Player  `json:"players"` // in seat order
}

// Player is one boat of a round.
type Player struct {
	Name      string `json:"name"`
	Bot       bool   `json:"bot"`
	Score     int    `json:"score"`
	Delivered int    `json:"delivered"`
}

// Kind is what rounds must share for their scores to be compared.
type Kind struct {
	Mode  sim.Mode
	Boats int
}

// Kind returns the round's kind. Those of version 1, which have no mode, were calm.
func (r Round) Kind() Kind { return Kind{cmp.Or(r.Mode, sim.Calm), len(r.Players)} }

func (r Round) equal(other Round) bool {
	return r.Ended.Equal(other.Ended) && r.Kind() == other.Kind() && r.Seed == other.Seed &&
		slices.Equal(r.Players, other.Players)
}

// Ranked reports whether a round competes for a place: a person played it,
// under the standard rules. Other rounds are listed after those that do.
func (r Round) Ranked() bool { return r.StandardRules && !r.Best().Bot }

// Best returns whom a round is listed for: a person before a bot, then the higher score.
func (r Round) Best() Player { return r.Order()[0] }

// Order returns the players, the Best first and the others by their scores.
func (r Round) Order() []Player {
	order := slices.Clone(r.Players)
	slices.SortStableFunc(order, func(a, b Player) int { return cmp.Compare(b.Score, a.Score) })
	if i := slices.IndexFunc(order, func(p Player) bool { return !p.Bot }); i > 0 {
		person := order[i]
		order = slices.Insert(slices.Delete(order, i, i+1), 0, person)
	}
	return order
}

// Score returns what a round is placed by: the score of its Best, or that of a whole crew.
func (r Round) Score() int {
	if !r.Mode.Traits().OneSide {
		return r.Best().Score
	}
	total := 0
	for _, player := range r.Players {
		total += player.Score
	}
	return total
}

// Table is the rounds of one kind in order: the ranked ones, then the others, each best first.
type Table []Round

// Kind returns the kind of a table that is not empty.
func (t Table) Kind() Kind { return t[0].Kind() }

// arranged sorts rounds into tables, in the order of the modes. Of equal scores, the earlier stays ahead.
func arranged(rounds []Round) (tables []Table) {
	slices.SortStableFunc(rounds, func(a, b Round) int { return cmp.Compare(b.Score(), a.Score()) })
	for _, mode := range sim.Modes() {
		for boats := 1; boats <= sim.MaxBoats; boats++ {
			if table := tableOf(Kind{mode, boats}, rounds); len(table) > 0 {
				tables = append(tables, table)
			}
		}
	}
	return tables
}

func tableOf(kind Kind, sorted []Round) Table {
	var ranked, others Table
	for _, round := range sorted {
		if round.Kind() != kind {
			continue
		}
		round.Mode = kind.Mode
		if round.Ranked() {
			ranked = append(ranked, round)
		} else {
			others = append(others, round)
		}
	}
	return slices.Concat(ranked[:min(len(ranked), Kept)], others[:min(len(others), Kept)])
}
