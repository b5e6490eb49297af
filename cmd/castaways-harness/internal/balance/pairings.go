package balance

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// pairing is who rows against whom, and the goals that their rounds should meet.
type pairing struct {
	name, about string
	lineups     []lineup // taken in turn
	goals       []goal
}

// lineup is a bot for each boat. The goals speak of the first one, and of the second.
type lineup []bots.Level

// seated returns the bots in seat order, which moves on with every seed.
func (p pairing) seated(seed uint64) lineup {
	boats := uint64(len(p.lineups[0]))
	levels := p.lineups[seed/boats%uint64(len(p.lineups))]
	last := boats - seed%boats
	return slices.Concat(levels[last:], levels[:last])
}

func (p pairing) first() bots.Level  { return p.lineups[0][0] }
func (p pairing) second() bots.Level { return p.lineups[0][1] }

func pair(about string, levels lineup, goals ...goal) pairing {
	names := make([]string, len(levels))
	for i, level := range levels {
		names[i] = string(level)
	}
	return pairing{strings.Join(names, "-"), about, []lineup{levels}, goals}
}

func rival(rung int) bots.Level { return bots.Ladder()[rung-1] }

func equals(level bots.Level, boats int) lineup { return slices.Repeat(lineup{level}, boats) }

// What each group of pairings shows.
const (
	aboutLevels = "Each level should clearly beat the one below, from either seat."
	aboutLadder = "Each rival should beat the one below, but not always, so that everybody finds an even match."
	aboutEquals = "Between equals no seat should have the edge, and the round should stay open."
	aboutHabits = "A bad habit should lose to good rowing."
	aboutQuota  = "A crew should need some skill to meet the quota, however many boats it has."
	aboutChart  = "What a middling rival and the best one score here, alone and as two: a guide for setting stars."
)

// pairings chooses by what a mode has, so a new mode is tried like the one that it resembles.
func pairings(setup sim.Setup) []pairing {
	switch traits := setup.Mode.Traits(); {
	case setup.Chart != nil:
		return chartPairings()
	case traits.OneSide:
		return crewPairings()
	case traits.Lives:
		return survivalPairings()
	case traits.Weather != sim.Fair:
		return galePairings()
	}
	return calmPairings()
}

func calmPairings() []pairing {
	all := []pairing{
		pair(aboutLevels, lineup{bots.Normal, bots.Easy}, clearlyBetter, neverStuck),
		pair(aboutLevels, lineup{bots.Hard, bots.Normal}, clearlyBetter, neverStuck),
		pair(aboutEquals, equals(bots.Easy, 2), fairSeats(2), neverStuck),
		pair(aboutEquals, equals(bots.Normal, 2), fairSeats(2), lively, contested, neverStuck),
		pair(aboutEquals, equals(bots.Hard, 2), fairSeats(2), lively, contested, neverStuck),
		pair(aboutHabits, lineup{bots.Reckless, bots.Hard}, badHabitLoses),
		pair(aboutHabits, lineup{bots.Camper, bots.Hard}, badHabitLoses),
		pair(aboutHabits, lineup{bots.Rammer, bots.Hard}, badHabitLoses),
		pair(aboutLadder, lineup{rival(2), rival(1)}, wins(atLeast(60))),
	}
	for rung := 3; rung <= len(bots.Ladder()); rung++ {
		all = append(all, pair(aboutLadder, lineup{rival(rung), rival(rung - 1)}, wins(interval{60, 95})))
	}
	return append(all, pair(aboutLadder, lineup{rival(10), bots.Hard}, wins(atLeast(50))))
}

func galePairings() []pairing {
	goodRivals := func(name string, boats int, goals ...goal) pairing {
		lineups := []lineup{equals(rival(7), boats), equals(rival(9), boats), equals(rival(10), boats)}
		return pairing{name, aboutEquals, lineups, goals}
	}
	return []pairing{
		pair(aboutEquals, equals(rival(8), 2), fairSeats(4), stormy, neverStuck),
		pair(aboutEquals, equals(rival(8), 4), fairSeats(4), neverStuck),
		goodRivals("good-two", 2, fairSeats(4), stormy),
		goodRivals("good-four", 4, fairSeats(4)),
		pair(aboutHabits, lineup{bots.Oblivious, rival(8)}, badHabitLoses),
		pair(aboutHabits, lineup{bots.Rammer, rival(8)}, badHabitLoses),
	}
}

func survivalPairings() []pairing {
	return []pairing{
		pair(aboutLevels, lineup{rival(8), rival(4)}, clearlyBetter),
		pair(aboutEquals, equals(rival(8), 2), fairSeats(4), livesRunOut, neverStuck),
		pair(aboutEquals, equals(rival(8), 4), fairSeats(4), neverStuck),
		pair(aboutHabits, lineup{bots.Reckless, bots.Hard}, badHabitLoses),
	}
}

func crewPairings() (all []pairing) {
	for boats := 1; boats <= sim.MaxBoats; boats++ {
		all = append(all,
			pair(aboutQuota, equals(rival(3), boats), meetsQuota(atMost(25))),
			pair(aboutQuota, equals(rival(8), boats), meetsQuota(atLeast(75)), neverStuck))
	}
	return all
}

func chartPairings() (all []pairing) {
	for boats := 1; boats <= 2; boats++ {
		all = append(all,
			pair(aboutChart, equals(rival(5), boats), earnsPoints),
			pair(aboutChart, equals(rival(10), boats), earnsPoints, neverStuck))
	}
	return all
}
