package menu

import (
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/lang"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/scores"
	"github.com/castaways/castaways/cmd/castaways/internal/session"
	"github.com/castaways/castaways/cmd/internal/screen"
	"github.com/castaways/castaways/sim"
)

// placesWorthTelling is how far down a table of scores a place is still news.
const placesWorthTelling = 10

// Prepare has a match offer the settings, and keep what its rounds leave behind:
// scores, the head-to-head record, beaten rivals and stars.
func Prepare(s *session.Session, match *play.Match) {
	prepare(s, match, (*recorder).finish)
}

// prepare is Prepare with a way of one's own to store a round.
func prepare(s *session.Session, match *play.Match, store func(*recorder)) {
	match.Settings = func() screen.Screen { return Settings(s) }
	match.Finished = func(outcome play.Outcome) play.Report {
		r := recorder{session: s, Outcome: outcome}
		store(&r)
		return r.report
	}
}

// recorder stores one round, and writes the report on it. Trouble with that is only told.
type recorder struct {
	play.Outcome
	session *session.Session
	report  play.Report
}

func (r *recorder) finish() {
	if r.Match.Chart != nil {
		r.sailChart()
		return
	}
	if r.isContest() {
		r.update(func(p *progress.Progress) {
			r.climbLadder(p)
			r.meetHeadToHead(p)
		})
	}
	r.addScore()
}

func (r *recorder) note(text string) { r.report.Notes = append(r.report.Notes, text) }

func (r *recorder) trouble(text string) {
	r.report.Trouble = text
	r.session.Warn(text)
}

func (r *recorder) update(change func(*progress.Progress)) {
	aside, err := r.session.Progress.Update(change)
	if aside != "" {
		r.trouble(keptAside(r.session.Words(), aside))
	}
	if err != nil {
		r.trouble(r.session.Words().Phrase("Your progress was not saved: %v", err))
	}
}

func keptAside(w *lang.Words, aside string) string {
	return w.Phrase("A damaged file is kept as %s", aside)
}

func isPerson(seat play.Seat) bool { return seat.Rival == "" }

// isContest reports whether a person had somebody to beat.
func (r *recorder) isContest() bool {
	return r.View.Mode != sim.Crew && len(r.Match.Seats) > 1 && slices.ContainsFunc(r.Match.Seats, isPerson)
}

func (r *recorder) addScore() {
	round := scores.Round{
		Ended:         time.Now().UTC().Truncate(time.Millisecond),
		Mode:          r.View.Mode,
		Seed:          r.View.Seed,
		Seconds:       r.View.Tick.Seconds(),
		StandardRules: isStandard(r.View) && r.Match.Setup.HeadStarts == [sim.MaxBoats]int{},
	}
	for boat, seat := range r.Match.Seats {
		round.Players = append(round.Players, scores.Player{
			Name: r.Names[boat], Bot: !isPerson(seat),
			Score: r.View.Boats[boat].Score, Delivered: r.View.Boats[boat].Delivered,
		})
	}

	w := r.session.Words()
	receipt, err := r.session.Scores.Add(round)
	if receipt.Aside != "" {
		r.trouble(keptAside(w, receipt.Aside))
	}
	// A place is news only if it was taken from somebody, and no comfort for a defeat.
	switch {
	case err != nil:
		r.trouble(w.Phrase("The score was not saved: %v", err))
	case receipt.Place == 0, receipt.Place > receipt.Ranked, r.isContest() && !r.personWon():
	case receipt.Place == 1:
		r.note(w.Phrase("A new best score!"))
	case receipt.Place <= placesWorthTelling:
		r.note(w.Phrase("Number %d among the best scores.", receipt.Place))
	}
}

// isStandard leaves out the rules of other modes, which change nothing in this one.
func isStandard(view *sim.View) bool {
	for _, constant := range view.Rules.ConstantsOf(view.Mode) {
		if constant.Value != constant.Default {
			return false
		}
	}
	return true
}

func (r *recorder) personWon() bool {
	winner, decided := r.View.Leader()
	return decided && isPerson(r.Match.Seats[winner])
}

// meetHeadToHead counts the round for every pair with a person in it, and tells of a duel's record.
func (r *recorder) meetHeadToHead(p *progress.Progress) {
	seats := r.Match.Seats
	for first := range sim.Player(len(seats)) {
		for second := first + 1; int(second) < len(seats); second++ {
			one, other := rowerOf(r.session, seats[first]), rowerOf(r.session, seats[second])
			if one.Is(other) || !isPerson(seats[first]) && !isPerson(seats[second]) {
				continue
			}
			rivalry := p.Meet(one, other, r.View.Place(second)-r.View.Place(first))
			if len(seats) == 2 && rivalry.Rounds() > 1 {
				r.note(describeRivalry(r.session.Words(), rivalry))
			}
		}
	}
}
