package menu

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/lang"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/progress"
	"github.com/castaways/castaways/cmd/castaways/internal/session"
	"github.com/castaways/castaways/cmd/internal/console"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// easyRival is the easy bot under another name.
const easyRival bots.Level = "rival3"

// rungOf counts from 0. It is -1 for whoever is not on the ladder.
func rungOf(rival bots.Level) int { return slices.Index(bots.Ladder(), rival) }

// rivalTitle is a rival's name, and their rung if they have one.
func rivalTitle(w *lang.Words, rival bots.Level) string {
	if rungOf(rival) < 0 {
		return rivalName(w, rival)
	}
	return w.Phrase("%s, rival %d", rivalName(w, rival), rungOf(rival)+1)
}

// nextRival returns the one above the best who has been beaten, or else the last.
func nextRival(stored *progress.Progress) bots.Level {
	rivals := bots.Ladder()
	for rung, rival := range slices.Backward(rivals) {
		if stored.HasBeaten(rival) {
			return rivals[min(rung+1, len(rivals)-1)]
		}
	}
	return rivals[0]
}

func rivalsBeaten(stored *progress.Progress) (count int) {
	for _, rival := range bots.Ladder() {
		if stored.HasBeaten(rival) {
			count++
		}
	}
	return count
}

// ladderMatch is a person against the rival in the second seat. Every win offers the next one.
func ladderMatch(s *session.Session, setup sim.Setup, seats []play.Seat) play.Match {
	match := play.Match{Setup: setup, Seats: seats, Title: rivalTitle(s.Words(), seats[1].Rival)}
	prepare(s, &match, func(r *recorder) {
		r.finish()
		r.offerNextRival()
	})
	return match
}

// rivalsOutdone returns the ladder's rivals of a round that a person won, unless a head start helped.
func (r *recorder) rivalsOutdone() (rivals []bots.Level) {
	if winner, _ := r.View.Leader(); !r.personWon() || r.Match.Setup.HeadStarts[winner] > 0 {
		return nil
	}
	for _, seat := range r.Match.Seats {
		if seat.Rival == bots.Easy {
			rivals = append(rivals, easyRival)
		} else if rungOf(seat.Rival) >= 0 {
			rivals = append(rivals, seat.Rival)
		}
	}
	return rivals
}

func (r *recorder) climbLadder(p *progress.Progress) {
	w, before := r.session.Words(), nextRival(p)
	for _, rival := range r.rivalsOutdone() {
		if p.Beat(rival) && rival == nextRival(p) {
			r.note(w.Phrase("You are at the top of the ladder!"))
		}
	}
	next := nextRival(p)
	if next == before || p.HasBeaten(next) {
		return
	}
	r.note(w.Phrase("Up the ladder! Next: %s.", rivalTitle(w, next)))
	r.offerNextRival()
	// A set-up that kept pace with the ladder goes on doing so.
	if slices.Equal(p.Choices.Seats, []string{human, string(before), nobody, nobody}) {
		p.Choices.Seats[1] = string(next)
	}
}

// offerNextRival follows a won duel with the same round against the rival above. A series is played out first.
func (r *recorder) offerNextRival() {
	seats, ladder := r.Match.Seats, bots.Ladder()
	if len(seats) != 2 || r.Match.BestOf > 1 || len(r.rivalsOutdone()) == 0 {
		return
	}
	if rung := rungOf(seats[1].Rival); rung >= 0 && rung+1 < len(ladder) {
		setup, rival, w := r.Match.Setup, ladder[rung+1], r.session.Words()
		if !r.Match.SameSea {
			setup.Seed = (r.View.Seed + 1) % (console.MaxSeed + 1)
		}
		next := ladderMatch(r.session, setup, []play.Seat{seats[0], {Rival: rival}})
		next.SameSea = r.Match.SameSea
		r.report.Next, r.report.NextLabel = &next, w.Phrase("face %s", rivalName(w, rival))
	}
}
