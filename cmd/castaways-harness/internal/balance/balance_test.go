package balance

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

// Thousands of rounds bound a seat's advantage; a mirror shows that there is
// none. The passengers lie still, because the chain's draws are not mirrored.
func TestAMirroredSeaGivesTheMirroredRound(t *testing.T) {
	rules := sim.DefaultRules()
	rules.Passengers.MeanSpeed, rules.Passengers.ArrivalsPerSecond, rules.Rescue.RoundSeconds = 0, 0, 20

	for seed := range uint64(4) {
		for _, p := range calmPairings() {
			t.Run(fmt.Sprint(p.name, "-", seed), func(t *testing.T) {
				generated, err := sim.NewRound(rules, seed)
				require.NoError(t, err)
				var start sim.View
				generated.View(&start)

				straight := playFrom(t, start, lineup{p.first(), p.second()})
				mirrored := mirror(playFrom(t, mirror(start), lineup{p.second(), p.first()}))
				require.Positive(t, straight.Boats[0].Score+straight.Boats[1].Score)
				for player, want := range straight.Boats {
					got := mirrored.Boats[player]
					assert.Less(t, got.Position.Sub(want.Position).Len(), 1e-6)
					got.Position, got.Velocity = want.Position, want.Velocity
					assert.Equal(t, want, got)
				}
			})
		}
	}
}

func playFrom(t *testing.T, start sim.View, levels lineup) sim.View {
	t.Helper()
	scene := sim.Scene{Reefs: start.Reefs, Passengers: start.Passengers, Boats: start.Boats}
	_, end, err := play(sim.Setup{Rules: start.Rules, Seed: start.Seed, Scene: &scene}, levels)
	require.NoError(t, err)
	return *end
}

func TestEveryBotOfAPairingTakesEverySeatEquallyOften(t *testing.T) {
	p := pairing{lineups: []lineup{{"a", "b"}, {"c", "d"}}}
	assert.Equal(t, []lineup{{"a", "b"}, {"b", "a"}, {"c", "d"}, {"d", "c"}, {"a", "b"}},
		[]lineup{p.seated(0), p.seated(1), p.seated(2), p.seated(3), p.seated(4)})
}

// mirror swaps east with west, and the players with each other.
func mirror(view sim.View) sim.View {
	flip := func(p physics.Vec) physics.Vec { return physics.Vec{X: view.Rules.Sea.Size().X - p.X, Y: p.Y} }
	image := sim.View{Rules: view.Rules, Seed: view.Seed}
	for _, reef := range view.Reefs {
		image.Reefs = append(image.Reefs, sim.Circle{Centre: flip(reef.Centre), Radius: reef.Radius})
	}
	for _, p := range view.Passengers {
		p.Position = flip(p.Position)
		image.Passengers = append(image.Passengers, p)
	}
	for _, boat := range []sim.Boat{view.Boats[1], view.Boats[0]} {
		boat.Position, boat.Heading = flip(boat.Position), (sim.Headings-boat.Heading)%sim.Headings
		boat.Swing = -boat.Swing
		image.Boats = append(image.Boats, boat)
	}
	return image
}

func TestVerdictsAllowForTheNumberOfRounds(t *testing.T) {
	fair := interval{48, 52}
	for _, c := range []struct {
		wins, rounds int
		goal         interval
		want         check.Verdict
	}{
		{0, 0, fair, check.Unsure},
		{10, 10, atLeast(75), check.Unsure},
		{100, 100, atLeast(75), check.OK},
		{70, 100, atLeast(75), check.Unsure},
		{700, 1000, atLeast(75), check.Failed},
		{110, 200, fair, check.Unsure},
		{5500, 10_000, fair, check.Failed},
		{5050, 10_000, fair, check.OK},
		{0, 100, atMost(25), check.OK},
	} {
		assert.Equal(t, c.want, percentage(c.wins, c.rounds).against(c.goal), c)
	}

	// Student's t for 3 degrees of freedom is 5.841, and the standard error 0.6455.
	assert.InDelta(t, 2.5+5.841*0.6455, mean([]float64{1, 2, 3, 4}).high, 0.001)
}

func TestARoundIsToldRightly(t *testing.T) {
	view := sim.View{Rules: sim.DefaultRules(), Boats: make([]sim.Boat, 2), Passengers: make([]sim.Passenger, 7)}
	view.Rules.Rescue.RoundSeconds, view.Rules.Rescue.PickUpPoints = 30, 10
	scores := map[sim.Tick][2]int{100: {40, 0}, 200: {40, 50}, 300: {70, 50}, 400: {70, 100}}
	events := map[sim.Tick]sim.EventKind{
		10: sim.PickedUp, 600: sim.PickedUp, 1200: sim.Delivered, 1500: sim.Crashed, 1800: sim.PickedUp,
	}

	var r roundLog
	for view.Tick = 1; view.Tick <= 1800; view.Tick++ {
		if score, ok := scores[view.Tick]; ok {
			view.Boats[0].Score, view.Boats[1].Score = score[0], score[1]
		}
		step := round.Step{View: &view}
		if kind, ok := events[view.Tick]; ok {
			step.Events = []sim.Event{{Kind: kind, Tick: view.Tick, Player: sim.Player1}}
		}
		view.Boats[1].Position.X += 100
		r.Observe(step)
	}

	assert.True(t, r.wonBy(sim.Player2))
	assert.Equal(t, 1, r.leadChanges, "a lead of one pick-up does not count")
	assert.Equal(t, sim.Player2, r.earlyLeader)
	assert.Equal(t, 0.3, r.margin())
	assert.Equal(t, [3]int{2, 0, 1}, r.pickUps)
	assert.Equal(t, 7, r.lastAtSea)
	assert.Equal(t, [2]int{1, 1}, [2]int{r.boats[0].trips, r.boats[0].crashes})
	assert.Equal(t, [2]sim.Tick{599, 0}, [2]sim.Tick{r.boats[0].longestStuck, r.boats[1].longestStuck})
}
