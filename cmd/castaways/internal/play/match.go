// Package play is a round on the screen, from the countdown to the rematch.
//
// A [Contest] runs a round, a [Keyboard] steers boats from one terminal, a [Stage]
// shows the round to one person, and a [Result] celebrates its end. [New] joins
// them at one terminal; package room joins them across many.
package play

import (
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// Match is a round, and as many more as the players like.
type Match struct {
	Setup   sim.Setup // its Boats are set from the Seats
	Seats   []Seat
	BestOf  int  // below 2, rematches go on without an end
	SameSea bool // a rematch keeps the seed, as it always does on a chart

	InMenu    bool         // leaving it leads back there
	Title     string       // shown in the countdown and on the result
	Chart     *chart.Chart // if Setup is a chart's: for its story, hints and stars
	StoryTold bool         // so the countdown starts at once
	Ghost     string       // a replay whose first boat rows along

	RecordTo     string      // a file for the first round
	RecordFailed func(error) // if that could be begun but not finished

	Settings func() screen.Screen // opened from the pause
	Finished func(Outcome) Report // stores a finished round

	shared string // the last round's Report.Share
}

// Seat says who rows a boat.
type Seat struct {
	Rival bots.Level // empty for a person
	Keys  sim.Player // which of the stored players a person is: their name, keys and steering
}

// Outcome is a finished round.
type Outcome struct {
	Match  Match
	View   *sim.View // the last
	Names  []string  // by boat, as they are stored: the game's own are in English
	Replay string    // the path of its recording, if that was kept
}

// Report is what has come of an Outcome, in the session's language.
type Report struct {
	Notes   []string // good news
	Share   string   // a line to paste, which is also printed on exit
	Warning string   // what could not be stored

	Next      *Match // if set, Enter plays it, and R is the rematch
	NextLabel string
}

// New returns the first screen of a match, or the reason that its sea cannot be made.
func New(s *profile.Session, match Match) (screen.Screen, error) {
	first, err := newRound(s, match, ending.Series{BestOf: match.BestOf})
	if err != nil {
		return nil, err
	}
	first.hasStory = match.Chart != nil && !match.StoryTold && len(match.hands()) > 0
	return first, nil
}

// starGoals returns the points for each star. Only a chart has any, and only as its author set it.
func (m *Match) starGoals() []int {
	if m.Chart == nil || !m.Chart.IsUnchanged(m.Setup) {
		return nil
	}
	goals := m.Chart.StarGoals(len(m.Seats))
	return slices.DeleteFunc(goals[:], func(points int) bool { return points == 0 })
}

func (m *Match) hands() (hands []Hand) {
	for boat, seat := range m.Seats {
		if seat.Rival == "" {
			hands = append(hands, Hand{Boat: sim.Player(boat), Keys: seat.Keys})
		}
	}
	return hands
}

func (m *Match) rowers(s *profile.Session) (rowers []Rower) {
	for _, seat := range m.Seats {
		switch name := s.Prefs.Names[seat.Keys]; {
		case seat.Rival != "":
			rival := RivalRower(seat.Rival)
			if slices.Contains(bots.Ladder(), seat.Rival) { // scripts know the others' names, and expect no number
				rival.Name = Distinct(rival.Name, Names(rowers))
			}
			rowers = append(rowers, rival)
		case name != "":
			rowers = append(rowers, Rower{Name: name})
		default:
			rowers = append(rowers, Rower{Name: fmt.Sprintf("Player %d", seat.Keys.Number())})
		}
	}
	return rowers
}

// scoreLine is what is printed for a round on exit. Scripts read it, so it is never translated.
func scoreLine(names []string, last *sim.View) string {
	if len(names) == 2 {
		first, second := last.Boats[0].Score, last.Boats[1].Score
		return fmt.Sprintf("%s %d - %d %s (seed %d)", names[0], first, second, names[1], last.Seed)
	}
	var scores []string
	for boat, name := range names {
		scores = append(scores, fmt.Sprintf("%s %d", name, last.Boats[boat].Score))
	}
	return fmt.Sprintf("%s (seed %d)", strings.Join(scores, ", "), last.Seed)
}
