package robustness

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/sim"
)

// These tests show that the checks can fail. That the real code passes them is
// tested by running the program.

// faultyWorld spoils the view of one tick.
type faultyWorld struct {
	*sim.World
	spoil func(*sim.View)
}

func (w faultyWorld) View(view *sim.View) {
	if w.World.View(view); view.Tick == 5 {
		w.spoil(view)
	}
}

func TestEveryKindOfImpossibleViewIsCaught(t *testing.T) {
	for want, spoil := range map[string]func(*sim.View){
		"is off the sea":        func(v *sim.View) { v.Passengers[3].Position.Y = math.NaN() },
		"boat 2 is off the sea": func(v *sim.View) { v.Boats[1].Position.X = -1 },
		"has the velocity":      func(v *sim.View) { v.Passengers[3].Velocity.X = math.Inf(1) },
		"overlap by 1e-06": func(v *sim.View) {
			v.Passengers[3].Position = v.Ship.Centre.Add(vec(0, v.Ship.Radius+v.Rules.Passengers.Radius-1e-6))
		},
		"and passenger":          func(v *sim.View) { v.Passengers[3].Position = v.Passengers[40].Position },
		"are accounted for":      func(v *sim.View) { v.Passengers = v.Passengers[1:] },
		"1 people vanished":      func(v *sim.View) { v.Passengers[3].ID = 999 },
		"two passengers have":    func(v *sim.View) { v.Passengers[3].ID = v.Passengers[4].ID },
		"above the maximum":      func(v *sim.View) { v.Rules.Passengers.Maximum = 5 },
		"but has earned 0":       func(v *sim.View) { v.Boats[0].Score++ },
		"is afloat with hull 0":  func(v *sim.View) { v.Boats[0].Hull = 0 },
		"afloat with 101 aboard": func(v *sim.View) { v.Boats[0].Aboard = 101 },
	} {
		rules := sim.DefaultRules()
		rules.Passengers.MeanSpeed = 0 // so that nobody leaves, or is picked up
		round, err := sim.NewRound(rules, 1)
		require.NoError(t, err)

		_, err = sail(faultyWorld{round, spoil}, 10, nobody)
		assert.ErrorContains(t, err, "tick 5: ", want)
		assert.ErrorContains(t, err, want)
	}
}

func TestPanicsAndHangsBecomeFailures(t *testing.T) {
	assert.EqualError(t, survive(patience, func() error { panic("aground") }), "panic: aground")

	release := make(chan error)
	defer close(release)
	assert.EqualError(t, survive(time.Millisecond, func() error { return <-release }), "still running after 1ms")
}

func TestTheSwarmNamesTheFirstSeaThatFails(t *testing.T) {
	swarm := check.Check{Run: func(t *check.Trial) {
		checkSwarm(t, 20, func(seed uint64) (*logbook, error) {
			if seed%7 == 0 {
				return nil, errors.New("a leak")
			}
			return &logbook{}, nil
		})
	}}
	trial := swarm.Try(100, func() {})
	assert.True(t, trial.Failed())
	assert.Equal(t, "3 failed; with seed 105, a leak", trial.Lines[0].Measured)
	assert.Equal(t, "--seeds 1 --seed 105", trial.Flags)
}

func TestASwarmSeedRepeatsItsSea(t *testing.T) {
	first, err := sailAtRandom(3)
	require.NoError(t, err)
	again, err := sailAtRandom(3)
	require.NoError(t, err)
	assert.Equal(t, first, again)
}

func TestSwarmCeilingsNameRealRules(t *testing.T) {
	rules := sim.DefaultRules()
	for key, ceiling := range swarmCeilings() {
		assert.NoError(t, rules.Set(key, ceiling))
	}
}
