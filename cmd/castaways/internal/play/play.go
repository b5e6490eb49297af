// Package play shows a match: its rounds from the countdown to the result, and its replays.
//
// A [Helm] steers boats from one keyboard, a [Display] shows a round to one person, and a
// [Result] celebrates its end. [New] joins them at one terminal; package room joins them across many.
package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

// Options are what a match at one terminal has beside its plan.
type Options struct {
	InMenu   bool                 // leaving the match leads back there
	Settings func() screen.Screen // opened from the pause; may be nil

	RecordTo     string      // a file for the first round
	RecordFailed func(error) // if that could be begun but not finished
}

// New returns the first screen of a match, or the reason that its sea cannot be made.
func New(s *profile.Session, plan match.Plan, options Options) (screen.Screen, error) {
	return newRoundScreen(s, plan, match.Series{BestOf: plan.BestOf}, options)
}

// conclude stores what a round leaves behind, and returns the screen that follows it.
func (r *roundScreen) conclude() *Result {
	outcome := r.round.Outcome()
	path, warning := r.closeReplays()
	outcome.Replay = path
	r.Session.Report(scoreLine(outcome))

	var report match.Report
	if r.Plan.Finished != nil {
		report = r.Plan.Finished(outcome)
	}
	report.Warning = cmp.Or(report.Warning, warning)
	if report.Share != "" { // only the latest is worth pasting
		r.Session.Results = slices.DeleteFunc(r.Session.Results, func(line string) bool { return line == r.shared })
		r.Session.Report(report.Share)
		r.shared = report.Share
	}

	result := &Result{Display: &r.Display, Ending: Ending{Outcome: outcome, Report: report}}
	result.Choices = slices.Concat(r.nextRoundChoices(outcome, report), result.shareChoices(), result.replayChoices())
	result.Leave = ui.Choice{Label: r.leaveLabel(), Do: r.Loop.Pop}
	return result
}

// scoreLine is what is printed for a round on exit. Scripts read it, so it is never translated.
func scoreLine(outcome match.Outcome) string {
	names, boats, seed := outcome.Names, outcome.View.Boats, outcome.View.Seed
	if len(names) == 2 {
		return fmt.Sprintf("%s %d - %d %s (seed %d)", names[0], boats[0].Score, boats[1].Score, names[1], seed)
	}
	var scores []string
	for boat, name := range names {
		scores = append(scores, fmt.Sprintf("%s %d", name, boats[boat].Score))
	}
	return fmt.Sprintf("%s (seed %d)", strings.Join(scores, ", "), seed)
}

func (r *roundScreen) leaveLabel() string {
	if r.options.InMenu {
		return r.Session.Words().Phrase("menu")
	}
	return r.Session.Words().Phrase("quit")
}

// nextRoundChoices returns the choices that lead to another round.
func (r *roundScreen) nextRoundChoices(outcome match.Outcome, report match.Report) []ui.Choice {
	again := RematchLabel(r.Session.Words(), outcome)
	rematch := func() {
		r.options.RecordTo = ""
		r.playAgain(r.Plan.Rematch(), outcome.Series)
	}
	if report.Next == nil || outcome.Series.Open() {
		return []ui.Choice{{Key: terminal.Enter, Also: []terminal.Key{"r"}, Label: again, Do: rematch}}
	}
	goOn := func() {
		r.options.RecordTo = ""
		r.replaceWith(New(r.Session, *report.Next, r.options))
	}
	return []ui.Choice{{Key: terminal.Enter, Label: report.NextLabel, Do: goOn}, {Key: "r", Label: again, Do: rematch}}
}

// playAgain starts another round of this match.
func (r *roundScreen) playAgain(plan match.Plan, series match.Series) {
	plan.StoryTold = true
	next, err := newRoundScreen(r.Session, plan, series, r.options)
	if err == nil {
		next.shared = r.shared
	}
	r.replaceWith(next, err)
}

// replaceWith replaces the screen that is being updated by a new round, if that could be made.
func (r *roundScreen) replaceWith(next screen.Screen, err error) {
	if err != nil {
		r.Loop.Quit(err)
		return
	}
	r.Loop.Replace(next)
}
