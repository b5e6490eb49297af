package robustness

import (
	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
)

// scenario is a world that is hard in one way, and what should come of it.
type scenario struct {
	name, subject, expected string

	seconds float64
	build   func(seed uint64) (*sim.World, error)
	crew    crew
	judge   func(*logbook) (passed bool, measured string)
}

func (s scenario) try(t *check.Trial) {
	var log *logbook
	err := survive(patience, func() error {
		w, err := s.build(t.Seed)
		if err != nil {
			return err
		}
		log, err = sail(w, sim.Ticks(s.seconds), s.crew)
		return err
	})
	if err != nil {
		t.Expect(false, s.subject, s.expected, err.Error())
		return
	}
	passed, measured := s.judge(log)
	t.Expect(passed, s.subject, s.expected, measured)
}
