// Package scores keeps the tables of the best rounds: one for each mode and number of boats.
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

// How many ranked rounds a table keeps, and how many others.
const (
	KeptClassic = 100
	KeptOthers  = 20
)

// Round is a round that was played to its end.
type Round struct {
	Ended         time.Time `json:"ended"`
	Mode          sim.Mode  `json:"mode,omitempty"` // left out in the classic table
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

// Classic returns the kind that version 1 of the file holds: two boats on a calm sea.
func Classic() Kind { return Kind{sim.Calm, 2} }

func (k Kind) kept() int {
	if k == Classic() {
		return KeptClassic
	}
	return KeptOthers
}

// Kind returns the round's kind.
func (r Round) Kind() Kind { return Kind{cmp.Or(r.Mode, sim.Calm), len(r.Players)} }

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
	if r.Mode != sim.Crew {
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
		switch {
		case round.Kind() != kind:
		case round.Ranked() && len(ranked) < kind.kept():
			ranked = append(ranked, round)
		case !round.Ranked() && len(others) < kind.kept():
			others = append(others, round)
		}
	}
	return append(ranked, others...)
}

// Lines returns a heading and a row for each round. Scripts may count on the
// columns, so their widths are fixed. The rival is the best of the other boats.
func (t Table) Lines() []string {
	const nameWidth = 12
	const layout = "%3v  %5v  %s  %s %5v  %-10v  %v"
	name := func(name string) string {
		name = grid.Truncate(name, nameWidth)
		return name + strings.Repeat(" ", nameWidth-grid.Width(name))
	}
	lines := []string{fmt.Sprintf(layout, "#", "Score", name("Player"), name("Rival"), "Score", "Date", "Seed")}
	for i, round := range t {
		place, rivalName, rivalScore := "-", "-", "-"
		if round.Ranked() {
			place = fmt.Sprint(i + 1)
		}
		if order := round.Order(); len(order) > 1 {
			rivalName, rivalScore = order[1].Name, fmt.Sprint(order[1].Score)
		}
		lines = append(lines, fmt.Sprintf(layout, place, round.Score(), name(round.Best().Name),
			name(rivalName), rivalScore, round.Ended.Local().Format(time.DateOnly), round.Seed))
	}
	return lines
}
