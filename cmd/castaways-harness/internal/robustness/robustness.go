// Package robustness takes the simulation to its extremes, and checks at every
// tick that nothing impossible has happened.
package robustness

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/internal/jobs"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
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
	Kinds         []Kind     // that the rounds play; nil for all, whose charts are then read only if needed
}

// DefaultPlan is enough to play every kind of round with every number of boats.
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
			if plan.Kinds == nil {
				plan.Kinds = allKinds()
			}
			checkRounds(t, firstRound, rounds, plan.Kinds)
		}},
	)}
}

// timeLimit is far longer than any sea takes, even on a busy machine.
const timeLimit = 5 * time.Minute

// findings is what was seen of one round.
type findings struct {
	firstPassengers []sim.Passenger
	last            sim.View
	events          map[sim.EventKind]int
	fastest         float64 // of any passenger at any tick, in units/s
}

// play plays a round for up to some ticks, and inspects it at each of them.
func play(r *round.Round, ticks sim.Tick) (*findings, error) {
	found := &findings{firstPassengers: slices.Clone(r.View().Passengers), events: map[sim.EventKind]int{}}
	in := newInspector(r.Setup(), r.View())
	err := in.inspect(round.Step{View: r.View()})
	r.Watch(round.ObserverFunc(func(step round.Step) {
		err = in.inspect(step)
		for _, event := range step.Events {
			found.events[event.Kind]++
		}
	}))
	for err == nil && r.View().Tick < ticks && !r.Over() {
		r.Step()
	}
	found.last, found.fastest = *r.View(), math.Sqrt(in.fastestSquared)
	return found, err
}

// guard turns a panic or a hang into an error, so that the report is printed
// all the same. Hung work cannot be stopped, and ends with the program.
func guard[T any](limit time.Duration, work func() (T, error)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result, 1)
	go func() {
		var r result
		defer func() {
			if cause := recover(); cause != nil {
				r.err = fmt.Errorf("panic: %v", cause)
			}
			done <- r
		}()
		r.value, r.err = work()
	}()
	select {
	case r := <-done:
		return r.value, r.err
	case <-time.After(limit):
		var nothing T
		return nothing, fmt.Errorf("still running after %v", limit)
	}
}
