package sim_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

const second = sim.TicksPerSecond

func xy(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

// calm is the standard game with nobody arriving.
func calm() sim.Rules {
	rules := sim.DefaultRules()
	rules.Passengers.Initial, rules.Passengers.ArrivalsPerSecond = 0, 0
	return rules
}

// play is a world under test, its latest view and all its events.
type play struct {
	sim.View
	world   *sim.World
	history []sim.Event
}

// playScene builds a scene. A lone boat is player 1's, and player 2 waits in a corner.
func playScene(t *testing.T, rules sim.Rules, scene sim.Scene) *play {
	t.Helper()
	if len(scene.Boats) == 1 {
		scene.Boats = append(scene.Boats, sim.Boat{Position: xy(115, 55)})
	}
	world, err := startScene(rules, 1, scene)
	return watch(t, world, err)
}

func startScene(rules sim.Rules, seed uint64, scene sim.Scene) (*sim.World, error) {
	return sim.Start(sim.Setup{Rules: rules, Seed: seed, Scene: &scene})
}

func newSea(t *testing.T, rules sim.Rules, seed uint64) *play {
	t.Helper()
	world, err := sim.Start(sim.Setup{Rules: rules, Seed: seed})
	return watch(t, world, err)
}

func watch(t *testing.T, world *sim.World, err error) *play {
	t.Helper()
	require.NoError(t, err)
	p := &play{world: world}
	world.View(&p.View)
	return p
}

// run gives the players' commands, in seat order, for some ticks.
func (p *play) run(ticks int, commands ...sim.Command) {
	var all sim.Commands
	copy(all[:], commands)
	for range ticks {
		before := p.Tick
		p.world.Step(all)
		p.world.View(&p.View)
		for _, e := range p.Events {
			if e.Tick > before {
				p.history = append(p.history, e)
			}
		}
	}
}

// until runs until something holds, and returns the ticks that took.
func (p *play) until(t *testing.T, holds func() bool, commands ...sim.Command) (ticks int) {
	t.Helper()
	for ; !holds(); ticks++ {
		require.Less(t, ticks, 30*second, "it never happened")
		p.run(1, commands...)
	}
	return ticks
}

func (p *play) happened(kind sim.EventKind) func() bool {
	before := p.count(kind)
	return func() bool { return p.count(kind) > before }
}

func (p *play) count(kind sim.EventKind) (n int) {
	for _, e := range p.history {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

func (p *play) boat() sim.Boat { return p.Boats[sim.Player1] }

func ahead() sim.Command { return sim.Command{Oars: sim.Ahead} }

func boats(b ...sim.Boat) sim.Scene { return sim.Scene{Boats: b} }
