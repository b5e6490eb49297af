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

// What a well-balanced game looks like. Bounds that differ between pairings are in pairings.go.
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

// sample is the rounds that one pairing has played.
type sample struct {
	pairing
	rules  *sim.Rules
	rounds []roundLog
}

// goal measures a sample, and says whether that is as it should be.
type goal func(sample) []check.Line

func (s sample) each(measure func(*roundLog) float64) []float64 {
	values := make([]float64, len(s.rounds))
	for i := range s.rounds {
		values[i] = measure(&s.rounds[i])
	}
	return values
}

// share estimates how often something happens in the rounds that count.
func (s sample) share(test func(*roundLog) (happens, counts bool)) estimate {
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
func (s sample) average(level bots.Level, count func(*boatLog) int) float64 {
	return stat.Mean(s.each(func(r *roundLog) float64 { return float64(count(&r.boats[r.seatOf(level)])) }), nil)
}

func (s sample) versus(label string, count func(*boatLog) int) string {
	return fmt.Sprintf("; %s %.4g:%.4g", label, s.average(s.first(), count), s.average(s.second(), count))
}

// The counts of a boatLog, for average, versus and total.
func score(log *boatLog) int   { return log.score }
func crashes(log *boatLog) int { return log.crashes }
func rammed(log *boatLog) int  { return log.rammed }

func clearlyBetter(s sample) (lines []check.Line) {
	for _, seat := range []sim.Player{sim.Player1, sim.Player2} {
		won := s.share(func(r *roundLog) (bool, bool) { return r.wonBy(seat), r.levels[seat] == s.first() })
		subject := fmt.Sprintf("%s wins as player %d", s.first(), seat.Number())
		lines = append(lines, won.line(subject, atLeast(ladderPercent), ""))
	}
	delivers := s.share(func(r *roundLog) (bool, bool) { return r.boats[r.seatOf(s.second())].delivered > 0, true })
	subject := fmt.Sprint(s.second(), " delivers someone")
	return append(lines, delivers.line(subject, atLeast(deliveryPercent), s.versus("points", score)))
}

func badHabitLoses(s sample) []check.Line { return wins(atMost(badHabitPercent))(s) }

// wins bounds the percentage of rounds that the first bot wins.
func wins(percent interval) goal {
	return func(s sample) []check.Line {
		won := s.share(func(r *roundLog) (bool, bool) { return r.wonBy(r.seatOf(s.first())), true })
		remark := s.versus("points", score) + s.versus("crashes", crashes)
		return []check.Line{won.line(fmt.Sprint(s.first(), " wins"), percent, remark)}
	}
}

// fairSeats lets a seat's percentage of wins differ from its even share by some slack.
func fairSeats(slack float64) goal {
	return func(s sample) (lines []check.Line) {
		boats := len(s.lineups[0])
		even := 100 / float64(boats)
		for seat := range sim.Player(boats) {
			won := s.share(func(r *roundLog) (bool, bool) { return r.wonBy(seat), r.decided })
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
func stormy(s sample) []check.Line {
	rams := mean(s.each(func(r *roundLog) float64 { return r.total(rammed) }))
	held := s.share(func(r *roundLog) (bool, bool) { return r.wonBy(r.earlyLeader), r.hasEarlyLeader })
	return []check.Line{
		rams.line("rams in a round", atLeast(ramsInAGale), ""),
		held.line("leader after two thirds wins", interval{57, 66}, ""),
	}
}

func livesRunOut(s sample) []check.Line {
	early := s.share(func(r *roundLog) (bool, bool) { return r.endedEarly, true })
	return []check.Line{early.line("lives run out before the clock", atLeast(livesRunOutPercent), "")}
}

func meetsQuota(percent interval) goal {
	return func(s sample) []check.Line {
		met := s.share(func(r *roundLog) (bool, bool) { return r.metQuota, true })
		return []check.Line{met.line("the quota is met", percent, "")}
	}
}

func earnsPoints(s sample) []check.Line {
	points := mean(s.each(func(r *roundLog) float64 { return r.total(score) }))
	return []check.Line{points.line("points in all", atLeast(1), "")}
}

func lively(s sample) []check.Line {
	crowd := mean(s.each(func(r *roundLog) float64 { return float64(r.lastAtSea) }))
	pace := mean(s.each(func(r *roundLog) float64 { return float64(r.pickUps[2]) / float64(max(r.pickUps[0], 1)) }))
	trips := mean(s.each(func(r *roundLog) float64 { return float64(r.boats[0].trips+r.boats[1].trips) / 2 }))
	mishaps := fmt.Sprintf("; crashes %.2f, rams %.2f", s.average(s.first(), crashes), s.average(s.first(), rammed))
	return []check.Line{
		crowd.line("people at sea in the end", atLeast(lastCrowdShare*float64(s.rules.Passengers.Initial)), ""),
		pace.line("pick-ups, last/first third", atLeast(latePickUpShare), ""),
		trips.line("trips of a boat", atLeast(tripsPerMinute*s.rules.Rescue.RoundSeconds/60), mishaps),
	}
}

func contested(s sample) []check.Line {
	changes := mean(s.each(func(r *roundLog) float64 { return float64(r.leadChanges) }))
	narrow := s.share(func(r *roundLog) (bool, bool) { return 100*r.margin() <= closePercent, true })
	margins := slices.Sorted(slices.Values(s.each((*roundLog).margin)))
	return []check.Line{
		changes.line("changes of lead", atLeast(leadChanges), ""),
		narrow.line(fmt.Sprintf("margin within %d%%", closePercent), atLeast(50),
			fmt.Sprintf("; median margin %.1f%%", 100*margins[len(margins)/2])),
	}
}

// neverStuck needs no interval: one round is proof of a fault.
func neverStuck(s sample) []check.Line {
	seconds := func(r roundLog) (longest float64) {
		for _, log := range r.boats {
			longest = max(longest, log.longestStuck.Seconds())
		}
		return longest
	}
	worst := slices.MaxFunc(s.rounds, func(a, b roundLog) int { return cmp.Compare(seconds(a), seconds(b)) })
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
