// Package career holds the rules of what one person achieves: the ladder, the voyage's
// stars, the daily sea with its ghost, and the records. It draws nothing. It returns plans
// whose finished rounds are stored, and tells of each in a [match.Report].
package career

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/scores"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
)

// Career is one person's stored achievements. Its functions are asked
// whenever a round ends, as a pause can change the language and the names.
type Career struct {
	Progress    *progress.File
	Scores      *scores.Book
	GhostFolder string // empty to keep no ghosts

	Words func() *lang.Words
	Names func() [sim.MaxBoats]string // of the people at the keyboard; empty for one who has none
	Warn  func(warning string)        // hears of what could not be stored
}

// Keep returns a plan whose rounds count: for stars on a chart, and otherwise
// for the scores, the head-to-head record and the ladder.
func (c Career) Keep(plan match.Plan) match.Plan { return c.keepWith(plan, (*scorekeeper).keepRound) }

func (c Career) keepWith(plan match.Plan, keep func(*scorekeeper)) match.Plan {
	plan.Finished = func(outcome match.Outcome) match.Report {
		k := scorekeeper{career: c, Outcome: outcome}
		keep(&k)
		return k.report
	}
	return plan
}

// Remember stores what a menu was set to. If that fails, the round that follows will say so.
func (c Career) Remember(change func(*progress.Remembered)) {
	k := scorekeeper{career: c}
	aside, _ := c.Progress.Update(func(p *progress.Progress) { change(&p.Last) })
	k.warnOfAside(aside)
}

// scorekeeper stores one round, and writes the report on it. What cannot be stored is only told.
type scorekeeper struct {
	match.Outcome
	career Career
	report match.Report
}

func (k *scorekeeper) keepRound() {
	if k.Plan.Chart != nil {
		k.keepStars()
		return
	}
	if k.personHadOpponent() {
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
	k.career.Warn(text)
}

func (k *scorekeeper) warnOfAside(aside string) {
	if aside != "" {
		k.warn(k.career.Words().Phrase("A damaged file is kept as %s", aside))
	}
}

func (k *scorekeeper) updateProgress(change func(*progress.Progress)) {
	aside, err := k.career.Progress.Update(change)
	k.warnOfAside(aside)
	if err != nil {
		k.warn(k.career.Words().Phrase("Your progress was not saved: %v", err))
	}
}

func (k *scorekeeper) personHadOpponent() bool {
	return k.View.Contested() && slices.ContainsFunc(k.Plan.Seats, match.Seat.IsPerson)
}

func (k *scorekeeper) personWon() bool {
	winner, decided := k.View.Leader()
	return decided && k.Plan.Seats[winner].IsPerson()
}

// hasStandardRules leaves out the rules of other modes, which change nothing in this one.
func (k *scorekeeper) hasStandardRules() bool {
	for _, constant := range k.View.Rules.ConstantsOf(k.View.Mode) {
		if constant.Value != constant.Default {
			return false
		}
	}
	return true
}
