package robustness

import (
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
