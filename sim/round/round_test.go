package round_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

// A pilot of your own, which only ever rows ahead, against the best rival.
func Example() {
	stubborn := round.PilotFunc(func(*sim.View) sim.Command { return sim.Command{Oars: sim.Ahead} })
	setup := sim.Setup{Rules: sim.DefaultRules(), Seed: 7, Mode: sim.Gale, Boats: 2}
	r, err := round.New(setup, stubborn, bots.New("rival10", sim.Player2, setup.Seed))
	if err != nil {
		fmt.Println(err)
		return
	}
	winner, _ := r.Finish().Leader()
	fmt.Println("player", winner.Number(), "wins")
	// Output: player 2 wins
}

func TestAnObserverIsToldEveryTickAndEveryEventOnce(t *testing.T) {
	r, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Mode: sim.Gale, Boats: 2}, nil, bots.New(bots.Hard, 1, 0))
	require.NoError(t, err)
	var ticks sim.Tick
	var points [2]int
	r.Watch(round.ObserverFunc(func(step round.Step) {
		ticks++
		require.Equal(t, sim.Command{}, step.Commands[sim.Player1])
		for _, event := range step.Events {
			points[event.Player] += event.Points
		}
	}))
	end := r.Finish()
	r.Step()
	assert.Equal(t, end.Tick, ticks)
	assert.Positive(t, points[1])
	assert.Equal(t, [2]int{end.Boats[0].Score, end.Boats[1].Score}, points)
}

func TestAPilotCannotSeeThroughFog(t *testing.T) {
	chart := sim.Chart{Happenings: []sim.Happening{{Kind: sim.FogFalls, Start: 1}}}
	r, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Boats: 1, Chart: &chart})
	require.NoError(t, err)
	r.Step()
	seen := 0
	r.SetPilot(sim.Player1, round.PilotFunc(func(view *sim.View) sim.Command {
		for _, p := range view.Passengers {
			seen++
			require.LessOrEqual(t, p.Position.Sub(view.Boats[0].Position).Len(), view.Rules.Gale.LanternRange)
		}
		return sim.Command{}
	}))
	r.Advance(sim.TicksPerSecond)
	assert.Positive(t, seen)
	assert.Greater(t, len(r.View().Passengers), 50, "an observer sees them all")
}

func TestASeaWithoutBoatsTakesNoPilotAndHasNoEnd(t *testing.T) {
	setup := sim.Setup{Rules: sim.DefaultRules()}
	_, err := round.New(setup, nil)
	assert.EqualError(t, err, "more pilots (1) than boats (0)")

	r, err := round.New(setup)
	require.NoError(t, err)
	r.Advance(200 * sim.TicksPerSecond)
	assert.Equal(t, 200.0, r.Finish().Tick.Seconds())
}
