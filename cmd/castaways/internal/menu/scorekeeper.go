package menu

import (
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
)

// placesWorthTelling is how far down a table of scores a place is still news.
const placesWorthTelling = 10

// Prepare has a match keep what its rounds leave behind:
// scores, the head-to-head record, beaten rivals and stars.
func Prepare(s *profile.Session, plan *match.Plan) {
	prepare(s, plan, (*scorekeeper).keepRound)
}

// prepare is Prepare with another way to keep a round.
func prepare(s *profile.Session, plan *match.Plan, keep func(*scorekeeper)) {
	plan.Finished = func(outcome match.Outcome) match.Report {
		k := scorekeeper{session: s, Outcome: outcome}
		keep(&k)
		return k.report
	}
}

// scorekeeper stores one round, and writes the report on it. What cannot be stored is only told.
type scorekeeper struct {
	match.Outcome
	session *profile.Session
	report  match.Report
}

func (k *scorekeeper) keepRound() {
	if k.Plan.Chart != nil {
		k.keepStars()
		return
	}
	if k.isContest() {
		k.updateProgress(func(p *progress.Progress) {
			k.climbLadder(p)
			k.keepHeadToHead(p)
		})
	}
	k.keepScore()
}

func (k *scorekeeper) note(text string) { k.report.Notes = append(k.report.Notes, text) }

func (k *scorekeeper) warn(text string) {
	k.report.Warning = text
	k.session.Warn(text)
}

func (k *scorekeeper) updateProgress(change func(*progress.Progress)) {
	aside, err := k.session.Progress.Update(change)
	if aside != "" {
		k.warn(keptAside(k.session.Words(), aside))
	}
	if err != nil {
		k.warn(k.session.Words().Phrase("Your progress was not saved: %v", err))
	}
}

func keptAside(w *lang.Words, aside string) string {
	return w.Phrase("A damaged file is kept as %s", aside)
}

func isPerson(seat match.Seat) bool { return seat.Rival == "" }

// isContest reports whether a person had somebody to beat.
func (k *scorekeeper) isContest() bool {
	return k.View.Mode != sim.Crew && len(k.Plan.Seats) > 1 && slices.ContainsFunc(k.Plan.Seats, isPerson)
}

func (k *scorekeeper) keepScore() {
	round := scores.Round{
		Ended:         time.Now().UTC().Truncate(time.Millisecond),
		Mode:          k.View.Mode,
		Seed:          k.View.Seed,
		Seconds:       k.View.Tick.Seconds(),
		StandardRules: isStandard(k.View) && k.Plan.Setup.HeadStarts == [sim.MaxBoats]int{},
	}
	for boat, seat := range k.Plan.Seats {
		round.Players = append(round.Players, scores.Player{
			Name: k.Names[boat], Bot: !isPerson(seat),
			Score: k.View.Boats[boat].Score, Delivered: k.View.Boats[boat].Delivered,
		})
	}

	w := k.session.Words()
	receipt, err := k.session.Scores.Add(round)
	for _, aside := range receipt.Aside {
		k.warn(keptAside(w, aside))
	}
	if err != nil {
		k.warn(w.Phrase("The score was not saved: %v", err))
		return
	}
	// A place is news only if it was taken from somebody, and no comfort for a defeat.
	tookPlace := 0 < receipt.Place && receipt.Place <= min(receipt.Ranked, placesWorthTelling)
	if !tookPlace || k.isContest() && !k.personWon() {
		return
	}
	if receipt.Place == 1 {
		k.note(w.Phrase("A new best score!"))
	} else {
		k.note(w.Phrase("Number %d among the best scores.", receipt.Place))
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

func (k *scorekeeper) personWon() bool {
	winner, decided := k.View.Leader()
	return decided && isPerson(k.Plan.Seats[winner])
}

// keepHeadToHead counts the round for every pair with a person in it, and tells of a duel's record.
func (k *scorekeeper) keepHeadToHead(p *progress.Progress) {
	seats := k.Plan.Seats
	for first := range sim.Player(len(seats)) {
		for second := first + 1; int(second) < len(seats); second++ {
			one, other := rowerOf(k.session, seats[first]), rowerOf(k.session, seats[second])
			if one.Is(other) || !isPerson(seats[first]) && !isPerson(seats[second]) {
				continue
			}
			rivalry := p.AddMeeting(one, other, k.View.Place(second)-k.View.Place(first))
			if len(seats) == 2 && rivalry.Rounds() > 1 {
				k.note(describeRivalry(k.session.Words(), rivalry))
			}
		}
	}
}
