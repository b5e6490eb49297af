package robustness

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/internal/jobs"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// These tests show that the checks can fail. That the real code passes them is
// tested by running the program.

// spoilt returns what the inspector says of a round whose fifth view is tampered with.
func spoilt(t *testing.T, mode sim.Mode, spoil func(*sim.View)) error {
	t.Helper()
	rules := sim.DefaultRules()
	rules.Passengers.MeanSpeed = 0 // so that nobody leaves, or is picked up
	r, err := round.New(sim.Setup{Rules: rules, Seed: 1, Mode: mode, Boats: 2})
	require.NoError(t, err)
	r.Watch(round.ObserverFunc(func(step round.Step) {
		if step.View.Tick == 5 {
			spoil(step.View)
		}
	}))
	_, err = play(r, 10)
	return err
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
		for _, mode := range sim.Modes() {
			err := spoilt(t, mode, spoil)
			assert.ErrorContains(t, err, "tick 5: ", "%s in %s", want, mode)
			assert.ErrorContains(t, err, want, mode)
		}
	}
}

func TestWhatAModeForbidsIsCaught(t *testing.T) {
	for _, c := range []struct {
		mode  sim.Mode
		want  string
		spoil func(*sim.View)
	}{
		{sim.Calm, "fifth key that calm", func(v *sim.View) { v.Boats[0].Sprinting = true }},
		{sim.Gale, "fifth key that gale", func(v *sim.View) { v.Boats[0].Anchored = true }},
		{sim.Gale, "a charge of NaN", func(v *sim.View) { v.Boats[0].Charge = math.NaN() }},
		{sim.Gale, "has the captain, but", func(v *sim.View) { v.Boats[0].Captain = true }},
		{sim.Gale, "iceberg 1", func(v *sim.View) { v.Icebergs = append(v.Icebergs, sim.Iceberg{Circle: v.Ship}) }},
		{sim.Gale, "raft 1", func(v *sim.View) { v.Rafts = append(v.Rafts, sim.Raft{Circle: v.Reefs[0]}) }},
		{sim.Survival, "lives, but should have", func(v *sim.View) { v.Boats[1].Lives++ }},
		{sim.Survival, "out: true", func(v *sim.View) { v.Boats[1].Out = true }},
		{sim.Survival, "without its anchor", func(v *sim.View) { v.Boats[1].State = sim.Unloading }},
	} {
		assert.ErrorContains(t, spoilt(t, c.mode, c.spoil), c.want)
	}
}

func TestARamWithinACrewIsCaught(t *testing.T) {
	r, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Mode: sim.Crew, Boats: 2})
	require.NoError(t, err)
	step := round.Step{View: r.View(), Events: []sim.Event{{Kind: sim.Rammed, Player: sim.Player1, By: sim.Player2}}}
	assert.ErrorContains(t, newInspector(r.Setup(), r.View()).inspect(step), "boat 1 was rammed by its own side")
}

func TestTheRoundsPlayEveryGameWithEveryNumberOfBoats(t *testing.T) {
	plan := DefaultPlan()
	plan.Kinds = allKinds()
	var mutex sync.Mutex
	played := map[string]bool{}
	for i, kind := range plan.Kinds {
		plan.Kinds[i].setup = func(boats int) sim.Setup {
			mutex.Lock()
			defer mutex.Unlock()
			played[fmt.Sprint(kind.name, boats)] = true
			panic("aground")
		}
	}
	trial := check.Check{Run: func(t *check.Trial) { checkRounds(t, 0, plan.Rounds, plan.Kinds) }}.Try(77, func() {})

	assert.Len(t, played, len(plan.Kinds)*sim.MaxBoats)
	assert.True(t, trial.Failed())
	assert.Equal(t, "--rounds 1 --seed 77", trial.Flags)
}

func TestShardsOfTheRoundsAddUpToTheWhole(t *testing.T) {
	seconds := func(part jobs.Shard) float64 {
		checks := Suite(Plan{Rounds: 5, Shard: part, Kinds: ModeKinds(sim.Gale)}).Checks
		lines := checks[len(checks)-1].Try(3, func() {}).Lines
		return lines[len(lines)-1].Numbers["seconds"]
	}
	whole := seconds(jobs.Whole())
	assert.GreaterOrEqual(t, whole, 5.0*leastRoundSeconds)
	assert.Equal(t, whole, seconds(jobs.Shard{K: 1, N: 2})+seconds(jobs.Shard{K: 2, N: 2}))
}

func TestPanicsAndHangsBecomeFailures(t *testing.T) {
	_, err := guard(timeLimit, func() (int, error) { panic("aground") })
	assert.EqualError(t, err, "panic: aground")

	release := make(chan error)
	defer close(release)
	_, err = guard(time.Millisecond, func() (int, error) { return 0, <-release })
	assert.EqualError(t, err, "still running after 1ms")
}

func TestTheSwarmNamesTheFirstSeaThatFails(t *testing.T) {
	swarm := check.Check{Run: func(t *check.Trial) {
		checkSwarm(t, 0, 20, func(seed uint64) (*findings, error) {
			if seed%7 == 0 {
				return nil, errors.New("a leak")
			}
			return &findings{}, nil
		})
	}}
	trial := swarm.Try(100, func() {})
	assert.True(t, trial.Failed())
	assert.Equal(t, "3 failed; with seed 105, a leak; next with 112, 119", trial.Lines[0].Measured)
	assert.Equal(t, "--seeds 1 --seed 105", trial.Flags)
}

func TestASwarmSeedRepeatsItsSea(t *testing.T) {
	first, err := playRandomSea(3)
	require.NoError(t, err)
	again, err := playRandomSea(3)
	require.NoError(t, err)
	assert.Equal(t, first, again)
}

func TestSwarmCeilingsNameRealRules(t *testing.T) {
	rules := sim.DefaultRules()
	for key, ceiling := range ceilings {
		assert.NoError(t, rules.Set(key, ceiling))
	}
}
