// Package match runs the rounds that the same players play in a row. It draws
// nothing and keeps no time, so it serves one keyboard as well as a room full of guests.
//
//	round, err := match.Start(plan, match.Series{BestOf: plan.BestOf})
//	for !round.Over() {
//		round.Step()
//	}
//	outcome := round.Outcome()
//	round, err = match.Start(plan.Rematch(), outcome.Series)
package match

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// Plan is what is to be played.
type Plan struct {
	Setup   sim.Setup    // its Boats are set from the Seats
	Seats   []Seat       // by boat
	BestOf  int          // below 2, rematches go on without an end
	SameSea bool         // a rematch keeps the seed, as it always does on a chart
	Chart   *chart.Chart // if Setup is a chart's: for its story, hints and stars

	Title     string // shown in the countdown and on the result; a chart has its own
	ShowsSeed bool   // in the countdown, as somebody has chosen it
	StoryTold bool   // so the countdown starts at once
	Ghost     string // a replay whose first boat rows along

	Finished func(Outcome) Report // stores a finished round; may be nil
}

// Outcome is a finished round.
type Outcome struct {
	Plan   Plan
	View   *sim.View   // the last
	Events []sim.Event // all of them, oldest first
	Names  []string    // by boat, as they are stored: the game's own are in English
	Series Series      // with this round counted
	Stars  *Stars      // nil unless there were any to earn
	Replay string      // the path of its replay, if that was kept

	commands []sim.Command // of every boat, tick after tick
}

// Again returns the round at its first tick. Each step plays it as it was played.
func (o *Outcome) Again() (*round.Round, error) { return playAgain(o.Plan, &o.commands) }

// Stars is how a chart went.
type Stars struct {
	Earned int
	Goals  []int // the points for each star
}

// Report is what has come of an Outcome, in the session's language.
type Report struct {
	Notes   []string // good news, such as a best score
	Share   string   // a line to paste, which is also printed on exit
	Warning string   // what could not be stored

	Next      *Plan // if set, Enter plays it, and R is the rematch
	NextLabel string
}

// Rematch returns the plan of the round that follows.
func (p Plan) Rematch() Plan {
	if !p.SameSea && p.Chart == nil {
		p.Setup = NextSea(p.Setup)
	}
	return p
}

// NextSea returns the setup with the next seed, or as it is if the rules are so
// tight that the next seed's reefs find no room.
func NextSea(setup sim.Setup) sim.Setup {
	next := setup
	next.Seed = (setup.Seed + 1) % (cli.MaxSeed + 1)
	if _, err := sim.Start(next); err != nil {
		return setup
	}
	return next
}

// StarGoals returns the points for each star. Only a chart has any, and only as its author set it.
func (p Plan) StarGoals() []int {
	if p.Chart == nil || !p.Chart.IsUnchanged(p.Setup) {
		return nil
	}
	goals := p.Chart.StarGoals(p.crewSize())
	return slices.DeleteFunc(goals[:], func(points int) bool { return points == 0 })
}

// crewSize returns how many boats' points count together toward the stars.
func (p Plan) crewSize() int {
	if p.Setup.Friendly() {
		return len(p.Seats)
	}
	return 1
}

// StarScore returns the points that count toward the stars: those of all boats, or in a race the best person's.
func (p Plan) StarScore(view *sim.View) (score int) {
	if !view.Contested() {
		score, _ = view.Totals()
		return score
	}
	watched := !slices.ContainsFunc(p.Seats, Seat.IsPerson)
	for boat, seat := range p.Seats {
		if seat.IsPerson() || watched {
			score = max(score, view.Boats[boat].Score)
		}
	}
	return score
}

// Seat is a player's place in a match.
type Seat struct {
	Name  string     // as it is stored and printed; see [Named]
	Rival bots.Level // empty for a person
	Keys  sim.Player // which of a profile's players a person is: their name, keys and steering
}

// IsPerson reports whether the player is not a rival.
func (s Seat) IsPerson() bool { return s.Rival == "" }

// Named returns the seats with names: a rival's own, and for a person the one that goes with their keys.
func Named(seats []Seat, people [sim.MaxBoats]string) (named []Seat) {
	for _, seat := range seats {
		switch {
		case seat.IsPerson():
			seat.Name = cmp.Or(people[seat.Keys], fmt.Sprintf("Player %d", seat.Keys.Number()))
		case slices.Contains(bots.Ladder(), seat.Rival):
			seat.Name = Distinct(seat.Rival.Name(), Names(named))
		default: // scripts know the names of easy, normal and hard, and expect no number
			seat.Name = seat.Rival.Name()
		}
		named = append(named, seat)
	}
	return named
}

// Names returns the name on each seat.
func Names(seats []Seat) (names []string) {
	for _, seat := range seats {
		names = append(names, seat.Name)
	}
	return names
}

// Distinct returns a name, with a number after it if somebody has it already.
func Distinct(name string, taken []string) string {
	distinct := name
	for number := 2; slices.Contains(taken, distinct); number++ {
		distinct = fmt.Sprintf("%s %d", name, number)
	}
	return distinct
}
