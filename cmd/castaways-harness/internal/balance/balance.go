// Package balance plays bots against bots, to see whether the rules and the
// rivals make a good game.
package balance

import (
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
)

const method = `Each pairing plays %d rounds, a new seed each, and changes seats every round.
In brackets is the %g%% confidence interval. A verdict is "unsure" while that
reaches across a limit: more --rounds will settle it.`

// Suite returns the pairings that suit a setup's mode or chart, each for some rounds.
func Suite(setup sim.Setup, rounds int) check.Suite {
	s := check.Suite{Name: "balance", Method: fmt.Sprintf(method, rounds, 100*confidence)}
	for _, p := range pairings(setup) {
		s.Checks = append(s.Checks, check.Check{
			Name:  p.name,
			About: p.about,
			Jobs:  rounds,
			Run:   func(t *check.Trial) { p.try(t, setup, rounds) },
		})
	}
	return s
}

func (p pairing) try(t *check.Trial, setup sim.Setup, rounds int) {
	played := make([]story, rounds)
	allPlayed := t.Each(rounds, func(i int, seed uint64) (err error) {
		seeded := setup
		seeded.Seed = seed
		if played[i], _, err = play(seeded, p.seated(seed)); err != nil {
			return fmt.Errorf("seed %d: %w", seed, err)
		}
		return nil
	})
	if !allPlayed {
		return
	}
	for _, measure := range p.goals {
		t.Lines = append(t.Lines, measure(series{p, &setup.Rules, played})...)
	}
}
