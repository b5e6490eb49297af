package career

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// easyRival is the easy bot under another name.
const easyRival bots.Level = "rival3"

// Rung counts from 0. It is -1 for whoever is not on the ladder.
func Rung(rival bots.Level) int { return slices.Index(bots.Ladder(), rival) }

// RivalName returns a rival's name, translated.
func RivalName(w *lang.Words, rival bots.Level) string { return w.Lookup(rival.Name()) }

// RivalTitle is a rival's name, and their rung if they have one.
func RivalTitle(w *lang.Words, rival bots.Level) string {
	if Rung(rival) < 0 {
		return RivalName(w, rival)
	}
	return w.Phrase("%s, rival %d", RivalName(w, rival), Rung(rival)+1)
}

// NextRival returns the one above the best who has been beaten, or else the last.
func NextRival(stored *progress.Progress) bots.Level {
	rivals := bots.Ladder()
	for rung, rival := range slices.Backward(rivals) {
		if stored.HasBeaten(rival) {
			return rivals[min(rung+1, len(rivals)-1)]
		}
	}
	return rivals[0]
}

// RivalsBeaten counts those on the ladder who have lost to a person.
func RivalsBeaten(stored *progress.Progress) (count int) {
	for _, rival := range bots.Ladder() {
		if stored.HasBeaten(rival) {
			count++
		}
	}
	return count
}

// Duel returns the plan of a person against the rival in the second seat. Every win offers the next one.
func (c Career) Duel(setup sim.Setup, seats []match.Seat) match.Plan {
	plan := match.Plan{Setup: setup, Seats: seats, Title: RivalTitle(c.Words(), seats[1].Rival)}
	return c.keepWith(plan, func(k *scorekeeper) {
		k.keepRound()
		k.offerNextRival()
	})
}

// wonFairly is the ladder's one rule: a boat won the round, under the standard rules and without a head start.
// Otherwise a round of a second, or a sea made to measure, would beat anybody.
func (k *scorekeeper) wonFairly(boat sim.Player) bool {
	winner, decided := k.View.Leader()
	return decided && winner == boat && k.hasStandardRules() && k.Plan.Setup.HeadStarts[boat] == 0
}

// isFairWin reports whether a person wonFairly.
func (k *scorekeeper) isFairWin() bool {
	winner, _ := k.View.Leader()
	return k.personWon() && k.wonFairly(winner)
}

// ladderRivals returns those in the round who are on the ladder.
func (k *scorekeeper) ladderRivals() (rivals []bots.Level) {
	for _, seat := range k.Plan.Seats {
		if seat.Rival == bots.Easy {
			rivals = append(rivals, easyRival)
		} else if Rung(seat.Rival) >= 0 {
			rivals = append(rivals, seat.Rival)
		}
	}
	return rivals
}

func (k *scorekeeper) climbLadder(p *progress.Progress) {
	w, before := k.career.Words(), NextRival(p)
	if !k.isFairWin() {
		isUnbeaten := func(rival bots.Level) bool { return !p.HasBeaten(rival) }
		if k.personWon() && slices.ContainsFunc(k.ladderRivals(), isUnbeaten) {
			k.note(w.Phrase("No step up the ladder: other rules, or a head start."))
		}
		return
	}
	for _, rival := range k.ladderRivals() {
		isFirstWin := p.AddBeaten(rival)
		if isFirstWin && Rung(rival) == len(bots.Ladder())-1 {
			k.note(w.Phrase("You are at the top of the ladder!"))
		}
	}
	next := NextRival(p)
	if next == before || p.HasBeaten(next) {
		return
	}
	k.note(w.Phrase("Up the ladder! Next: %s.", RivalTitle(w, next)))
	k.offerNextRival()
	// A set-up that kept pace with the ladder goes on doing so.
	if slices.Equal(p.Last.Seats, progress.DuelSeats(before)) {
		p.Last.Seats = progress.DuelSeats(next)
	}
}

// offerNextRival follows a won duel with the same round against the rival above. A series is played out first.
func (k *scorekeeper) offerNextRival() {
	seats, ladder := k.Plan.Seats, bots.Ladder()
	if len(seats) != 2 || k.Plan.BestOf > 1 || !k.isFairWin() {
		return
	}
	if rung := Rung(seats[1].Rival); rung >= 0 && rung+1 < len(ladder) {
		rival, w := ladder[rung+1], k.career.Words()
		next := k.career.Duel(k.Plan.Rematch().Setup, []match.Seat{seats[0], {Rival: rival}})
		next.SameSea = k.Plan.SameSea
		k.report.Next, k.report.NextLabel = &next, w.Phrase("face %s", RivalName(w, rival))
	}
}
