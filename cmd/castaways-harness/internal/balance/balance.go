// Package balance plays bots against bots, to see whether the rules and the
// rivals make a good game.
package balance

import (
	"cmp"
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

const method = `Each pairing plays %d rounds, a new seed each, and swaps seats every round.
In brackets is the %g%% confidence interval. A verdict is "unsure" while that
reaches across a limit: more --rounds will settle it.`

// pairing is two bots, and the goals that their rounds should meet.
type pairing struct {
	first, second bots.Level
	goals         []goal
}

func pairings() []pairing {
	return []pairing{
		{bots.Normal, bots.Easy, []goal{ladder, neverStuck}},
		{bots.Hard, bots.Normal, []goal{ladder, neverStuck}},
		{bots.Easy, bots.Easy, []goal{fairSeats, neverStuck}},
		{bots.Normal, bots.Normal, []goal{fairSeats, lively, contested, neverStuck}},
		{bots.Hard, bots.Hard, []goal{fairSeats, lively, contested, neverStuck}},
		{bots.Reckless, bots.Hard, []goal{viceLoses}},
		{bots.Camper, bots.Hard, []goal{viceLoses}},
		{bots.Rammer, bots.Hard, []goal{viceLoses}},
	}
}

// Suite returns the pairings, each for some rounds of a setup.
func Suite(setup sim.Setup, rounds int) check.Suite {
	s := check.Suite{Name: "balance", Method: fmt.Sprintf(method, rounds, 100*confidence)}
	for _, p := range pairings() {
		s.Checks = append(s.Checks, check.Check{
			Name: fmt.Sprint(p.first, "-", p.second),
			Jobs: rounds,
			Run:  func(t *check.Trial) { p.try(t, setup.Rules, rounds) },
		})
	}
	return s
}

func (p pairing) try(t *check.Trial, rules sim.Rules, rounds int) {
	played, refusals := make([]round, rounds), make([]error, rounds)
	t.Each(rounds, func(i int, seed uint64) {
		var levels [2]bots.Level
		seat := sim.Player(seed % 2)
		levels[seat], levels[seat.Rival()] = p.first, p.second
		if world, err := sim.NewRound(rules, seed); err != nil {
			refusals[i] = fmt.Errorf("seed %d: %w", seed, err)
		} else {
			played[i] = play(world, seed, levels)
		}
	})
	if !t.ExpectNoError(cmp.Or(refusals...)) {
		return
	}
	for _, measure := range p.goals {
		t.Lines = append(t.Lines, measure(series{p, &rules, played})...)
	}
}
