package bots_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

func xy(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

// alone lets a bot row player 1's boat through a scene, and returns what happened to it.
func alone(t *testing.T, level bots.Level, seconds float64, scene sim.Scene) (events []sim.EventKind) {
	t.Helper()
	rules := sim.DefaultRules()
	rules.Passengers.Initial, rules.Passengers.ArrivalsPerSecond, rules.Rescue.RoundSeconds = 0, 0, seconds
	world, err := sim.New(rules, 1, scene)
	require.NoError(t, err)

	bot := bots.New(level, sim.Player1, 1)
	var view sim.View
	for world.View(&view); !view.Over(); world.View(&view) {
		for _, e := range view.Events {
			if e.Tick == view.Tick && e.Player == sim.Player1 {
				events = append(events, e.Kind)
			}
		}
		world.Step(sim.Commands{bot.Command(&view)})
	}
	return events
}

func TestEveryLevelFetchesAndDeliversWithoutTouchingAReef(t *testing.T) {
	idle, waiting := sim.Boat{Position: xy(115, 55)}, []sim.Passenger{{Position: xy(10, 30)}}
	reef := []sim.Circle{{Centre: xy(28, 30), Radius: 4}}
	for name, scene := range map[string]sim.Scene{
		"from behind a reef":   {Reefs: reef, Boats: []sim.Boat{{Position: xy(44, 30), Heading: sim.West}, idle}},
		"from beyond the ship": {Boats: []sim.Boat{{Position: xy(76, 30), Heading: sim.West}, idle}},
		"past an idle rival":   {Boats: []sim.Boat{{Position: xy(44, 30), Heading: sim.West}, {Position: xy(30, 30), Heading: sim.East}}},
		"out of a corner":      {Boats: []sim.Boat{{Position: xy(2, 2), Heading: sim.West + 2}, idle}},
		"from a reef's edge":   {Reefs: reef, Boats: []sim.Boat{{Position: xy(34.2, 30), Heading: sim.West}, idle}},
	} {
		for _, level := range bots.Levels() {
			scene.Passengers = waiting
			assert.Equal(t, []sim.EventKind{sim.PickedUp, sim.Delivered}, alone(t, level, 90, scene), "%s, %s", level, name)
		}
	}
}

func TestABotComesHomeBeforeTheEnd(t *testing.T) {
	for _, level := range []bots.Level{bots.Normal, bots.Hard} {
		events := alone(t, level, 7, sim.Scene{
			Boats:      []sim.Boat{{Position: xy(30, 30), Heading: sim.West, Aboard: 2}, {Position: xy(115, 55)}},
			Passengers: []sim.Passenger{{Position: xy(3, 30)}},
		})
		assert.Equal(t, []sim.EventKind{sim.Delivered, sim.Delivered}, events, level)
	}
}

func BenchmarkRoundOfTwoNormalBots(b *testing.B) {
	rules := sim.DefaultRules()
	var view sim.View
	for seed := uint64(0); b.Loop(); seed++ {
		world, err := sim.NewRound(rules, seed)
		require.NoError(b, err)
		west, east := bots.New(bots.Normal, sim.Player1, seed), bots.New(bots.Normal, sim.Player2, seed)
		for world.View(&view); !view.Over(); world.View(&view) {
			world.Step(sim.Commands{west.Command(&view), east.Command(&view)})
		}
	}
	b.ReportMetric(float64(b.N)*rules.Rescue.RoundSeconds/b.Elapsed().Seconds(), "x-real-time")
}
