package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// What a well-balanced game looks like. Bounds that differ between pairings stand with those.
const (
	ladderPercent      = 75 // of rounds that a level wins against the one below
	badHabitPercent    = 25 // of rounds that a bad habit may win against hard
	ramsInAGale        = 3
	livesRunOutPercent = 50  // of survival rounds, which end before their clock does
	deliveryPercent    = 95  // of rounds in which the weaker bot delivers someone
	lastCrowdShare     = 0.5 // of the first passengers, still at sea in the end
	latePickUpShare    = 0.7 // of the first third's pick-ups, made in the last third
	tripsPerMinute     = 1.5
	leadChanges        = 2  // in a round between equals
	closePercent       = 15 // a margin that at least half of such rounds stay within
	stuckSeconds       = 10
)

// series is the rounds of one pairing.
type series struct {
	pairing
	rules  *sim.Rules
	rounds []story
}

// goal measures a series, and says whether that is as it should be.
type goal func(series) []check.Line

func (s series) each(measure func(*story) float64) []float64 {
	samples := make([]float64, len(s.rounds))
	for i := range s.rounds {
		samples[i] = measure(&s.rounds[i])
	}
	return samples
}

// share estimates how often something happens in the rounds that count.
func (s series) share(test func(*story) (happens, counts bool)) estimate {
	var hits, total int
	for i := range s.rounds {
		if happens, counts := test(&s.rounds[i]); counts {
			total++
			if happens {
				hits++
			}
		}
	}
	return percentage(hits, total)
}

// average returns the mean over all rounds of a count in a level's log.
func (s series) average(level bots.Level, count func(*boatLog) int) float64 {
	return stat.Mean(s.each(func(r *story) float64 { return float64(count(&r.boats[r.seatOf(level)])) }), nil)
}

func (s series) versus(label string, count func(*boatLog) int) string {
	return fmt.Sprintf("; %s %.4g:%.4g", label, s.average(s.first(), count), s.average(s.second(), count))
}

// The counts of a boatLog, for average, versus and total.
func score(log *boatLog) int   { return log.score }
func crashes(log *boatLog) int { return log.crashes }
func rammed(log *boatLog) int  { return log.rammed }

func clearlyBetter(s series) (lines []check.Line) {
	for _, seat := range []sim.Player{sim.Player1, sim.Player2} {
		won := s.share(func(r *story) (bool, bool) { return r.wonBy(seat), r.levels[seat] == s.first() })
		subject := fmt.Sprintf("%s wins as player %d", s.first(), seat.Number())
		lines = append(lines, won.line(subject, atLeast(ladderPercent), ""))
	}
	delivers := s.share(func(r *story) (bool, bool) { return r.boats[r.seatOf(s.second())].delivered > 0, true })
	subject := fmt.Sprint(s.second(), " delivers someone")
	return append(lines, delivers.line(subject, atLeast(deliveryPercent), s.versus("points", score)))
}

func badHabitLoses(s series) []check.Line { return wins(atMost(badHabitPercent))(s) }

// wins bounds the percentage of rounds that the first bot wins.
func wins(percent interval) goal {
	return func(s series) []check.Line {
		won := s.share(func(r *story) (bool, bool) { return r.wonBy(r.seatOf(s.first())), true })
		remark := s.versus("points", score) + s.versus("crashes", crashes)
		return []check.Line{won.line(fmt.Sprint(s.first(), " wins"), percent, remark)}
	}
}

// fairSeats lets a seat's percentage of wins differ from its even share by some slack.
func fairSeats(slack float64) goal {
	return func(s series) (lines []check.Line) {
		boats := len(s.lineups[0])
		even := 100 / float64(boats)
		for seat := range sim.Player(boats) {
			won := s.share(func(r *story) (bool, bool) { return r.wonBy(seat), r.decided })
			subject := fmt.Sprintf("player %d wins, if decided", seat.Number())
			lines = append(lines, won.line(subject, interval{even - slack, even + slack}, ""))
		}
		if boats == 2 {
			return lines[:1] // the other says the same
		}
		return lines
	}
}

// stormy wants rams, and a lead that matters without settling the round.
func stormy(s series) []check.Line {
	rams := mean(s.each(func(r *story) float64 { return r.total(rammed) }))
	held := s.share(func(r *story) (bool, bool) { return r.wonBy(r.earlyLeader), r.hasEarlyLeader })
	return []check.Line{
		rams.line("rams in a round", atLeast(ramsInAGale), ""),
		held.line("leader after two thirds wins", interval{57, 66}, ""),
	}
}

func livesRunOut(s series) []check.Line {
	early := s.share(func(r *story) (bool, bool) { return r.endedEarly, true })
	return []check.Line{early.line("lives run out before the clock", atLeast(livesRunOutPercent), "")}
}

func meetsQuota(percent interval) goal {
	return func(s series) []check.Line {
		met := s.share(func(r *story) (bool, bool) { return r.metQuota, true })
		return []check.Line{met.line("the quota is met", percent, "")}
	}
}

func earnsPoints(s series) []check.Line {
	points := mean(s.each(func(r *story) float64 { return r.total(score) }))
	return []check.Line{points.line("points in all", atLeast(1), "")}
}

func lively(s series) []check.Line {
	crowd := mean(s.each(func(r *story) float64 { return float64(r.lastAtSea) }))
	pace := mean(s.each(func(r *story) float64 { return float64(r.pickUps[2]) / float64(max(r.pickUps[0], 1)) }))
	trips := mean(s.each(func(r *story) float64 { return float64(r.boats[0].trips+r.boats[1].trips) / 2 }))
	mishaps := fmt.Sprintf("; crashes %.2f, rams %.2f", s.average(s.first(), crashes), s.average(s.first(), rammed))
	return []check.Line{
		crowd.line("people at sea in the end", atLeast(lastCrowdShare*float64(s.rules.Passengers.Initial)), ""),
		pace.line("pick-ups, last/first third", atLeast(latePickUpShare), ""),
		trips.line("trips of a boat", atLeast(tripsPerMinute*s.rules.Rescue.RoundSeconds/60), mishaps),
	}
}

func contested(s series) []check.Line {
	changes := mean(s.each(func(r *story) float64 { return float64(r.leadChanges) }))
	narrow := s.share(func(r *story) (bool, bool) { return 100*r.margin() <= closePercent, true })
	margins := slices.Sorted(slices.Values(s.each((*story).margin)))
	return []check.Line{
		changes.line("changes of lead", atLeast(leadChanges), ""),
		narrow.line(fmt.Sprintf("margin within %d%%", closePercent), atLeast(50),
			fmt.Sprintf("; median margin %.1f%%", 100*margins[len(margins)/2])),
	}
}

// neverStuck needs no interval: one round is proof of a fault.
func neverStuck(s series) []check.Line {
	seconds := func(r story) (longest float64) {
		for _, log := range r.boats {
			longest = max(longest, log.longestStuck.Seconds())
		}
		return longest
	}
	worst := slices.MaxFunc(s.rounds, func(a, b story) int { return cmp.Compare(seconds(a), seconds(b)) })
	var seats strings.Builder
	for player, level := range worst.levels {
		fmt.Fprintf(&seats, " --p%d %s", player+1, level)
	}
	return []check.Line{{
		Verdict:  check.VerdictOf(seconds(worst) <= stuckSeconds),
		Subject:  "longest time stuck",
		Expected: fmt.Sprintf("at most %d s", stuckSeconds),
		Measured: fmt.Sprintf("%.1f s, in --seed %d%s", seconds(worst), worst.seed, &seats),
	}}
}
