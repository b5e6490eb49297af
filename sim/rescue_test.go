package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/sim"
)

func TestTouchingTakesAboardUntilTheBoatIsFull(t *testing.T) {
	p := playScene(t, calm(), sim.Scene{
		Boats:      []sim.Boat{{Position: xy(10, 10), Velocity: xy(10, 0), Heading: sim.East, Aboard: 9}},
		Passengers: []sim.Passenger{{Position: xy(13, 10)}, {Position: xy(15, 10)}},
	})
	p.run(second / 2)
	assert.Equal(t, 10, p.boat().Aboard)
	assert.Equal(t, 10, p.boat().Score)
	assert.Equal(t, 1, p.count(sim.PickedUp))
	require.Len(t, p.Passengers, 1)
	assert.Greater(t, p.Passengers[0].Velocity.X, 10.0, "the second bounces off")
}

func TestFirstTouchWinsAndAnExactTieIsDrawn(t *testing.T) {
	winsOfPlayer1 := func(passengerX float64) (wins int) {
		for seed := range uint64(400) {
			world, err := startScene(calm(), seed, sim.Scene{
				Boats: []sim.Boat{
					{Position: xy(57, 10), Velocity: xy(8, 0), Heading: sim.East},
					{Position: xy(63, 10), Velocity: xy(-8, 0), Heading: sim.West},
				},
				Passengers: []sim.Passenger{{Position: xy(passengerX, 10)}},
			})
			p := watch(t, world, err)
			p.run(10)
			require.Equal(t, 1, p.Boats[0].Aboard+p.Boats[1].Aboard)
			wins += p.boat().Aboard
		}
		return wins
	}
	assert.Equal(t, 400, winsOfPlayer1(60-1e-6))
	assert.Equal(t, 0, winsOfPlayer1(60+1e-6))
	assert.InDelta(t, 200, winsOfPlayer1(60), 40)
}

func TestAFullBoatWinsNoTie(t *testing.T) {
	for seed := range uint64(20) {
		world, err := startScene(calm(), seed, sim.Scene{
			Boats:      []sim.Boat{{Position: xy(17.5, 10), Velocity: xy(8, 0)}, {Position: xy(22.5, 10), Aboard: 10}},
			Passengers: []sim.Passenger{{Position: xy(20, 10)}},
		})
		p := watch(t, world, err)
		p.run(1)
		require.Equal(t, []int{1, 10}, []int{p.Boats[0].Aboard, p.Boats[1].Aboard})
	}
}

func TestAnInterruptedDeliveryStartsAfresh(t *testing.T) {
	rules := calm()
	rules.Rescue.UnloadsPerSecond, rules.Rescue.UnloadSpeed = 1, 1
	p := playScene(t, rules, boats(sim.Boat{Position: xy(52.5, 30), Aboard: 1}))
	p.run(second / 2)
	p.until(t, func() bool { return p.boat().State == sim.Afloat }, ahead())
	p.until(t, func() bool { return p.boat().State == sim.Unloading })
	assert.Equal(t, second-1, p.until(t, p.happened(sim.Delivered)))
}

func TestUnloadingIsFiveASecondForTwentyPointsEach(t *testing.T) {
	p := playScene(t, calm(), boats(sim.Boat{Position: xy(51.1, 30), Aboard: 7}))
	p.run(second)
	assert.Equal(t, sim.Unloading, p.boat().State)
	assert.Equal(t, []int{2, 5, 100}, []int{p.boat().Aboard, p.boat().Delivered, p.boat().Score})
	p.run(second)
	assert.Equal(t, sim.Afloat, p.boat().State)
	assert.Equal(t, 7, p.count(sim.Delivered))
	assert.Empty(t, p.Passengers, "the delivered are not replaced")
}

func TestUnloadingNeedsToBeNearAndSlow(t *testing.T) {
	for name, c := range map[string]struct {
		boat sim.Boat
		want sim.BoatState
	}{
		"near and slow": {sim.Boat{Position: xy(51.1, 30), Velocity: xy(0, -3.9)}, sim.Unloading},
		"too far":       {sim.Boat{Position: xy(50.9, 30)}, sim.Afloat},
		"too fast":      {sim.Boat{Position: xy(51.1, 30), Velocity: xy(0, -4.2)}, sim.Afloat},
	} {
		c.boat.Aboard = 1
		p := playScene(t, calm(), boats(c.boat))
		p.run(1)
		assert.Equal(t, c.want, p.boat().State, name)
	}
}

func TestARoundLastsThreeMinutesAndThenStandsStill(t *testing.T) {
	p := playScene(t, calm(), boats(sim.Boat{Position: xy(20, 20)}))
	p.run(180*second - 1)
	assert.False(t, p.Over())
	p.run(1)
	assert.True(t, p.Over())
	p.run(second, ahead())
	assert.Equal(t, sim.Tick(180*second), p.Tick)
	assert.Equal(t, xy(20, 20), p.boat().Position)
}

func TestTheScoreWinsAndThenDeliveries(t *testing.T) {
	for name, c := range map[string]struct {
		boats   []sim.Boat
		leader  sim.Player
		decided bool
	}{
		"score":      {[]sim.Boat{{Score: 40}, {Score: 30, Delivered: 1}}, sim.Player1, true},
		"deliveries": {[]sim.Boat{{Score: 30}, {Score: 30, Delivered: 1}}, sim.Player2, true},
		"draw":       {[]sim.Boat{{Score: 30, Delivered: 1}, {Score: 30, Delivered: 1}}, sim.Player1, false},
		"no boats":   {nil, sim.Player1, false},
	} {
		leader, decided := (&sim.View{Boats: c.boats}).Leader()
		assert.Equal(t, c.leader, leader, name)
		assert.Equal(t, c.decided, decided, name)
	}
}

func TestAnEventStaysInViewForTwoSeconds(t *testing.T) {
	p := playScene(t, calm(), boats(sim.Boat{Position: xy(52, 30), Aboard: 1}))
	p.until(t, p.happened(sim.Delivered))
	assert.Equal(t, []sim.Event{{Kind: sim.Delivered, Tick: 12, Position: xy(52, 30), People: 1, Points: 20}}, p.Events)
	assert.Equal(t, 2*second, p.until(t, func() bool { return len(p.Events) == 0 }))
}
