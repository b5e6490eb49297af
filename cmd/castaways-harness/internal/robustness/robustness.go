// Package robustness takes the simulation to its extremes, and checks at every
// tick that nothing impossible has happened.
package robustness

import (
	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

const method = `Besides what each line expects, nothing impossible may happen at any tick: all numbers are finite,
all bodies are on the sea, no two overlap, and every person and point is accounted for.`

// What each group of checks shows.
const (
	aboutSeas     = "The sea copes with nobody and with a multitude, at the lowest and highest speeds, and for long."
	aboutMeetings = "Meetings that chance would hardly ever bring about, staged on purpose, end as they should."
	aboutSwarm    = "Calm seas with random rules, often at their limits, stay sound however the boats are rowed."
	aboutRounds   = "Real rounds stay sound in each mode and on each chart, with one to four boats."
)

// Plan says how much to try.
type Plan struct {
	Seeds, Rounds int        // seas in the swarm; rounds in the check of that name
	Shard         jobs.Shard // of both
	Games         []Game     // that the rounds play; nil for all, whose charts are then read only if needed
}

// DefaultPlan is enough to play every game with every number of boats.
func DefaultPlan() Plan {
	return Plan{Seeds: 100, Rounds: 128, Shard: jobs.Whole()}
}

// Suite returns the robustness checks.
func Suite(plan Plan) check.Suite {
	var checks []check.Check
	for _, s := range extremeSeas() {
		checks = append(checks, check.Check{Name: s.name, About: aboutSeas, Run: s.try})
	}
	for _, s := range stagedScenes() {
		checks = append(checks, check.Check{Name: s.name, About: aboutMeetings, Run: s.try})
	}
	firstSea, seas := plan.Shard.Range(plan.Seeds)
	firstRound, rounds := plan.Shard.Range(plan.Rounds)
	return check.Suite{Name: "robustness", Method: method, Checks: append(checks,
		check.Check{Name: "same-point", About: aboutMeetings, Run: checkSamePoint},
		check.Check{Name: "swarm", About: aboutSwarm, Jobs: seas, Run: func(t *check.Trial) {
			checkSwarm(t, firstSea, seas, playRandomSea)
		}},
		check.Check{Name: "rounds", About: aboutRounds, Jobs: rounds, Run: func(t *check.Trial) {
			if plan.Games == nil {
				plan.Games = allGames()
			}
			checkRounds(t, firstRound, rounds, plan.Games)
		}},
	)}
}
