package robustness

import (
	"errors"
	"fmt"
	"sort"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// scenario is a sea that is hard in one way, and what should come of it.
type scenario struct {
	name, subject, expected string

	seconds float64
	start   starter
	judge   func(*findings) (passed bool, measured string)
}

// starter makes the round of a seed.
type starter func(seed uint64) (*round.Round, error)

func (s scenario) try(t *check.Trial) {
	found, err := guard(timeLimit, func() (*findings, error) {
		r, err := s.start(t.Seed)
		if err != nil {
			return nil, err
		}
		return play(r, sim.Ticks(s.seconds))
	})
	if err != nil {
		t.Expect(false, s.subject, s.expected, err.Error())
		return
	}
	passed, measured := s.judge(found)
	t.Expect(passed, s.subject, s.expected, measured)
}

// extremeSeas have too few, too many, too slow or too fast passengers.
func extremeSeas() []scenario {
	return []scenario{
		{"none", "0 passengers, 60 s", "0 in the end", 60, crowd(0, 1), keepsItsCrowd},
		{"one", "1 passenger, 10 min", "1 in the end", 600, crowd(1, 1), keepsItsCrowd},
		{"hundred", "100 passengers, 60 s", "100 in the end", 60, crowd(100, 1), keepsItsCrowd},
		{"multitude", "100,000 passengers, 0.5 s", "100000 in the end", 0.5, crowd(100_000, 32), keepsItsCrowd},
		{"crowded", "the most allowed, 3 s", "nobody lost", 3, fullest, keepsItsCrowd},
		{"still", "speed 0, 60 s", "top speed 0", 60, atSpeed(0), topSpeedWithin(0, 0)},
		{"slow", "speed 1e-12, 60 s", "top speed near 1e-12", 60, atSpeed(1e-12), topSpeedWithin(1e-12, 1e-11)},
		{"fast", "speed 100, 60 s", "top speed 100 to 1000", 60, atSpeed(100), topSpeedWithin(100, 1000)},
		{"hour", "the standard sea, 1 h", "fills to its maximum", 3600, standardSea, endsFull},
	}
}

func withoutBoats(rules sim.Rules, seed uint64) (*round.Round, error) {
	return round.New(sim.Setup{Rules: rules, Seed: seed})
}

func standardSea(seed uint64) (*round.Round, error) { return withoutBoats(sim.DefaultRules(), seed) }

// crowdRules fix the number of passengers, on a sea that is scale times as wide
// and as tall as the standard one.
func crowdRules(passengers, scale int) sim.Rules {
	rules := sim.DefaultRules()
	rules.Sea.Columns *= scale
	rules.Sea.Rows *= scale
	rules.Passengers.Initial, rules.Passengers.Maximum = passengers, passengers
	return rules
}

func crowd(passengers, scale int) starter {
	return func(seed uint64) (*round.Round, error) { return withoutBoats(crowdRules(passengers, scale), seed) }
}

// fullest returns the standard sea with the largest crowd that it accepts.
func fullest(seed uint64) (*round.Round, error) {
	size := sim.DefaultRules().Sea.Size()
	tooMany := sort.Search(int(size.X*size.Y), func(passengers int) bool {
		rules := crowdRules(passengers, 1)
		rules.Passengers.Initial = 0
		_, err := sim.Start(sim.Setup{Rules: rules, Seed: seed})
		_, refused := errors.AsType[*sim.RuleError](err)
		return refused
	})
	return crowd(tooMany-1, 1)(seed)
}

func atSpeed(speed float64) starter {
	return func(seed uint64) (*round.Round, error) {
		rules := sim.DefaultRules()
		rules.Passengers.MeanSpeed = speed
		return withoutBoats(rules, seed)
	}
}

// people counts a replacement that waits for a free spot, too.
func people(view *sim.View) int { return len(view.Passengers) + view.Tally.Waiting }

func census(view *sim.View) string {
	count := fmt.Sprint(people(view))
	if view.Tally.Waiting > 0 {
		count += fmt.Sprintf(" (%d wait)", view.Tally.Waiting)
	}
	return fmt.Sprintf("%s; %d replaced, %d collisions", count, view.Tally.Departures, view.Tally.Collisions)
}

func keepsItsCrowd(found *findings) (bool, string) {
	want := found.last.Rules.Passengers.Maximum
	return len(found.firstPassengers) == want && people(&found.last) == want, census(&found.last)
}

func endsFull(found *findings) (bool, string) {
	return people(&found.last) == found.last.Rules.Passengers.Maximum, census(&found.last)
}

func topSpeedWithin(low, high float64) func(*findings) (bool, string) {
	return func(found *findings) (bool, string) {
		measured := fmt.Sprintf("%.3g; %d collisions", found.fastest, found.last.Tally.Collisions)
		return low <= found.fastest && found.fastest <= high, measured
	}
}
