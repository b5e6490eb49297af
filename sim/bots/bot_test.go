package bots_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
	"github.com/castaways/castaways/sim/round"
)

func xy(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

// alone lets a bot row player 1's boat through a scene, and returns what happened to it.
func alone(t *testing.T, level bots.Level, seconds float64, scene sim.Scene) (events []sim.EventKind) {
	t.Helper()
	rules := sim.DefaultRules()
	rules.Passengers.Initial, rules.Passengers.ArrivalsPerSecond, rules.Rescue.RoundSeconds = 0, 0, seconds
	r, err := round.New(sim.Setup{Rules: rules, Seed: 1, Scene: &scene}, bots.New(level, sim.Player1, 1))
	require.NoError(t, err)
	r.Watch(round.ObserverFunc(func(step round.Step) {
		for _, e := range step.Events {
			if e.Player == sim.Player1 {
				events = append(events, e.Kind)
			}
		}
	}))
	r.Finish()
	return events
}

// finish plays a round of the standard rules, and returns its last view.
func finish(tb testing.TB, mode sim.Mode, seed uint64, levels ...bots.Level) *sim.View {
	tb.Helper()
	var pilots []round.Pilot
	for player, level := range levels {
		pilots = append(pilots, bots.New(level, sim.Player(player), seed))
	}
	r, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Seed: seed, Mode: mode, Boats: len(levels)}, pilots...)
	require.NoError(tb, err)
	return r.Finish()
}

func TestEveryLevelFetchesAndDeliversWithoutTouchingAReef(t *testing.T) {
	idle, waiting := sim.Boat{Position: xy(115, 55)}, []sim.Passenger{{Position: xy(10, 30)}}
	reef := []sim.Circle{{Centre: xy(28, 30), Radius: 4}}
	for name, scene := range map[string]sim.Scene{
		"from behind a reef":   {Reefs: reef, Boats: []sim.Boat{{Position: xy(44, 30), Heading: sim.West}, idle}},
		"from beyond the ship": {Boats: []sim.Boat{{Position: xy(76, 30), Heading: sim.West}, idle}},
		"past an idle rival": {
			Boats: []sim.Boat{{Position: xy(44, 30), Heading: sim.West}, {Position: xy(30, 30), Heading: sim.East}},
		},
		"out of a corner":    {Boats: []sim.Boat{{Position: xy(2, 2), Heading: sim.West + 2}, idle}},
		"from a reef's edge": {Reefs: reef, Boats: []sim.Boat{{Position: xy(34.2, 30), Heading: sim.West}, idle}},
	} {
		for _, level := range bots.Levels() {
			scene.Passengers = waiting
			assert.Equal(t, []sim.EventKind{sim.PickedUp, sim.Delivered}, alone(t, level, 90, scene),
				"%s, %s", level, name)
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

func TestEveryRivalHasANameAndDeliversInEveryMode(t *testing.T) {
	names := map[string]bool{}
	for rung, level := range bots.Ladder() {
		assert.EqualValues(t, fmt.Sprint("rival", rung+1), level)
		assert.NotEmpty(t, level.Habit())
		names[level.Name()] = true
		for _, mode := range sim.Modes() {
			end := finish(t, mode, 1, slices.Repeat([]bots.Level{level}, 1+rung%sim.MaxBoats)...)
			_, delivered := end.Totals()
			assert.Positive(t, delivered, "%s in %s", level, mode)
		}
	}
	assert.Len(t, names, 10)
}

func TestABotWithoutABoatDoesNothing(t *testing.T) {
	assert.Zero(t, bots.New(bots.Hard, sim.Player3, 1).Command(&sim.View{Boats: make([]sim.Boat, 2)}))
}

func TestTheGentlestRivalLosesToTwoBoatloads(t *testing.T) {
	for _, mode := range []sim.Mode{sim.Calm, sim.Gale} {
		total := 0
		for seed := range uint64(10) {
			total += finish(t, mode, seed, "rival1").Boats[0].Score
		}
		assert.Less(t, total/10, 2*10*(10+20), mode)
	}
}

func BenchmarkRound(b *testing.B) {
	for name, c := range map[string]struct {
		mode  sim.Mode
		level bots.Level
	}{"calm": {sim.Calm, bots.Normal}, "gale": {sim.Gale, "rival8"}} {
		b.Run(name, func(b *testing.B) {
			seconds := 0.0
			for seed := uint64(0); b.Loop(); seed++ {
				seconds += finish(b, c.mode, seed, c.level, c.level).Tick.Seconds()
			}
			b.ReportMetric(seconds/b.Elapsed().Seconds(), "x-real-time")
		})
	}
}

func TestTheFirstRivalUnloadsAtLeastOnce(t *testing.T) {
	// On these seas, his own pace would be too slow.
	for mode, seeds := range map[sim.Mode][]uint64{sim.Gale: {24, 27, 41, 55}, sim.Calm: {11, 15, 30, 44}} {
		for _, seed := range seeds {
			played, err := round.New(sim.Setup{Rules: sim.DefaultRules(), Seed: seed, Mode: mode, Boats: 2},
				bots.New("rival3", sim.Player1, seed), bots.New("rival1", sim.Player2, seed))
			require.NoError(t, err)
			assert.Positive(t, played.Finish().Boats[sim.Player2].Delivered, "%s, seed %d", mode, seed)
		}
	}
}
