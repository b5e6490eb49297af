package sim_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

func Example() {
	world, err := sim.NewRound(sim.DefaultRules(), 7)
	if err != nil {
		panic(err)
	}
	for range sim.TicksPerSecond {
		world.Step(sim.Commands{sim.Player1: {Oars: sim.Ahead}})
	}
	var view sim.View
	world.View(&view)
	boat := view.Boats[sim.Player1]
	fmt.Printf("after %gs: heading %g°, %.0f units/s\n", view.Tick.Seconds(), boat.Heading.Degrees(),
		boat.Velocity.Len())
	// Output: after 1s: heading 270°, 8 units/s
}

func TestSixtyStartScatteredAtTheirCruiseSpeeds(t *testing.T) {
	var quarters [2][2]int
	var builds [3]int
	slowest, fastest := math.Inf(1), 0.0
	for seed := range uint64(50) {
		p := newSea(t, sim.DefaultRules(), seed)
		require.Len(t, p.Passengers, 60)
		for _, passenger := range p.Passengers {
			quarters[int(passenger.Position.X/60)][int(passenger.Position.Y/30)]++
			builds[passenger.Build]++
			assert.InDelta(t, passenger.CruiseSpeed, passenger.Velocity.Len(), 1e-12)
			slowest, fastest = min(slowest, passenger.CruiseSpeed), max(fastest, passenger.CruiseSpeed)
		}
	}
	assert.InDeltaSlice(t, []int{750, 750, 750, 750}, append(quarters[0][:], quarters[1][:]...), 100)
	assert.InDeltaSlice(t, []int{1000, 1000, 1000}, builds[:], 110)
	assert.InDelta(t, 1.51, slowest, 0.01)
	assert.InDelta(t, 4.49, fastest, 0.01)
}

func TestOneWhoseCentreCrossesAnEdgeIsReplacedAtOnce(t *testing.T) {
	p := playScene(t, calm(), sim.Scene{Passengers: []sim.Passenger{{Position: xy(0.52, 10), Velocity: xy(-3, 0)}}})
	p.run(10)
	assert.Equal(t, sim.PassengerID(1), p.Passengers[0].ID, "the rim is over the edge, the centre is not")
	p.run(1)
	require.Len(t, p.Passengers, 1)
	assert.Equal(t, sim.PassengerID(2), p.Passengers[0].ID)
	assert.Equal(t, sim.Tally{Initial: 1, Departures: 1}, p.Tally)
}

func TestArrivalsComeEvenlyAlongThePerimeterHeadingInward(t *testing.T) {
	rules := calm()
	rules.Passengers.ArrivalsPerSecond, rules.Passengers.MeanSpeed = 30, 10
	p := newSea(t, rules, 1)
	counts, total, newest := map[string]float64{}, 0.0, sim.PassengerID(0)
	for total < 6000 {
		p.run(1)
		known := newest
		for _, passenger := range p.Passengers {
			if passenger.ID > known {
				newest = max(newest, passenger.ID)
				total++
				direction := markov.Nearest(passenger.Velocity.X, passenger.Velocity.Y)
				counts[fmt.Sprint(sideOf(passenger.Position), " to ", direction)]++
			}
		}
	}
	const long, short = 6000.0 / 9, 6000.0 / 18
	assert.InDeltaMapValues(t, map[string]float64{
		"top to SW": long, "top to S": long, "top to SE": long,
		"bottom to NW": long, "bottom to N": long, "bottom to NE": long,
		"left to NE": short, "left to E": short, "left to SE": short,
		"right to NW": short, "right to W": short, "right to SW": short,
	}, counts, 90)
}

func sideOf(position physics.Vec) string {
	const hair = 1e-5
	switch {
	case position.Y < hair:
		return "top"
	case position.Y > 60-hair:
		return "bottom"
	case position.X < hair:
		return "left"
	case position.X > 120-hair:
		return "right"
	}
	return "open sea"
}

func TestArrivalsKeepTheirMeanRate(t *testing.T) {
	for _, rate := range []float64{0.8, 90} {
		rules := calm()
		rules.Sea.Columns, rules.Sea.Rows = 2000, 500
		rules.Passengers.ArrivalsPerSecond, rules.Passengers.Maximum = rate, 2000
		p := newSea(t, rules, 1)
		for range sim.Ticks(900 / rate) {
			p.world.Step(sim.Commands{})
		}
		p.run(1)
		assert.InDelta(t, 900, len(p.Passengers), 120, "at %g a second", rate)
	}
}

func TestThoseAboardCountTowardTheMaximum(t *testing.T) {
	rules := calm()
	rules.Passengers.ArrivalsPerSecond, rules.Passengers.Maximum, rules.Passengers.MeanSpeed = 100, 25, 0
	p := playScene(t, rules, boats(sim.Boat{Position: xy(20, 20), Aboard: 10}))
	p.run(5 * second)
	assert.Len(t, p.Passengers, 15)
}

func TestAnArrivalWithoutAFreeSpotWaits(t *testing.T) {
	rules := calm()
	rules.Passengers.ArrivalsPerSecond, rules.Passengers.Maximum, rules.Passengers.MeanSpeed = 1000, 1000, 0
	p := newSea(t, rules, 1)
	p.run(5 * second)
	assert.Less(t, len(p.Passengers), 360, "the perimeter has room for no more")
	assert.Equal(t, 1000, len(p.Passengers)+p.Tally.Waiting)
}

func TestReplacementsKeepUpOnALongCrowdedShore(t *testing.T) {
	rules := calm()
	rules.Sea.Columns, rules.Sea.Rows, rules.Sea.Reefs = 2000, 5, 0
	rules.Passengers.Initial, rules.Passengers.Maximum, rules.Passengers.MeanSpeed = 7000, 7000, 10
	p := newSea(t, rules, 1)
	p.run(second / 2)
	assert.Greater(t, p.Tally.Departures, 2000)
	assert.Less(t, p.Tally.Waiting, 100)
}

func TestEachDrawsOnceASecondAndNotAllAtOnce(t *testing.T) {
	for _, people := range []int{60, 100, 250} {
		rules := calm()
		rules.Sea.Columns, rules.Sea.Rows = 20000, 5000
		rules.Passengers.Initial, rules.Passengers.Maximum = people, people
		p := newSea(t, rules, 1)
		phases, phasesUsed := map[sim.PassengerID]sim.Tick{}, map[sim.Tick]bool{}
		for range 30 * second {
			before := append([]sim.Passenger{}, p.Passengers...)
			p.run(1)
			for i, now := range p.Passengers {
				if now.ID != before[i].ID || now.Velocity == before[i].Velocity {
					continue
				}
				if phase, known := phases[now.ID]; known {
					require.Equal(t, phase, p.Tick%second)
				}
				phases[now.ID], phasesUsed[p.Tick%second] = p.Tick%second, true
			}
		}
		assert.GreaterOrEqual(t, len(phases), people-2)
		assert.Len(t, phasesUsed, second)
	}
}

func TestADrawRestoresCruiseSpeedAndKeepsABouncesBearing(t *testing.T) {
	const trials = 2000
	kept := 0
	for seed := range uint64(trials) {
		world, err := startScene(calm(), seed, sim.Scene{Passengers: []sim.Passenger{
			{Position: xy(20, 20), Velocity: xy(0.96, 0.28), CruiseSpeed: 4}, // a little south of east
			{Position: xy(100, 20), CruiseSpeed: 2},                          // stopped dead
		}})
		p := watch(t, world, err)
		p.run(second)
		velocity := p.Passengers[0].Velocity
		require.InDelta(t, 4, velocity.Len(), 1e-12)
		require.InDelta(t, 2, p.Passengers[1].Velocity.Len(), 1e-12)

		direction := markov.Nearest(velocity.X, velocity.Y)
		want := xy(direction.Unit()).Scale(4)
		if direction == markov.East {
			want = xy(3.84, 1.12)
			kept++
		}
		require.InDelta(t, 0, velocity.Sub(want).Len(), 1e-12)
	}
	assert.InDelta(t, 0.65, float64(kept)/trials, 0.035)
}

func TestPassengersBounceByTheirMassesAndOffReefsAndTheShip(t *testing.T) {
	p := playScene(t, calm(), sim.Scene{
		Reefs: []sim.Circle{{Centre: xy(20, 40), Radius: 3}},
		Passengers: []sim.Passenger{
			{Position: xy(20, 10), Velocity: xy(3, 0), Build: sim.Heavy},
			{Position: xy(21.5, 10), Build: sim.Light},
			{Position: xy(16, 40), Velocity: xy(3, 0)},
			{Position: xy(60, 24), Velocity: xy(0, 3)},
		},
	})
	p.run(second / 2)
	for i, want := range []physics.Vec{xy(1, 0), xy(4, 0), xy(-3, 0), xy(0, -3)} {
		assert.InDelta(t, 0, p.Passengers[i].Velocity.Sub(want).Len(), 1e-12, "passenger %d", i+1)
	}
	assert.Equal(t, 1, p.Tally.Collisions)
}

func TestReefsAreMirroredWithChannelsAllRound(t *testing.T) {
	for seed := range uint64(400) {
		rules := sim.DefaultRules()
		rules.Sea.Reefs = 5 + int(seed%3)
		world, err := sim.NewRound(rules, seed)
		p := watch(t, world, err)
		require.Len(t, p.Reefs, rules.Sea.Reefs)
		require.Equal(t, sim.Circle{Centre: xy(60, 30), Radius: 5}, p.Ship)

		others := []sim.Circle{p.Ship, {Centre: xy(44, 30), Radius: 2}, {Centre: xy(76, 30), Radius: 2}}
		others = append(others, sim.Circle{Centre: xy(38, 30), Radius: 2}) // where the first strokes lead
		balance := 0.0
		for _, reef := range p.Reefs {
			for _, other := range others {
				require.GreaterOrEqual(t, reef.Centre.Sub(other.Centre).Len()-reef.Radius-other.Radius, 6-1e-9)
			}
			require.GreaterOrEqual(t,
				min(reef.Centre.X, reef.Centre.Y, 120-reef.Centre.X, 60-reef.Centre.Y)-reef.Radius, 6-1e-9)
			others = append(others, reef)
			balance += (reef.Centre.X - 60) * reef.Centre.Y * reef.Radius
		}
		require.InDelta(t, 0, balance, 1e-9)
	}
}

func TestTheMapDoesNotDependOnThePassengers(t *testing.T) {
	assert.Equal(t, newSea(t, sim.DefaultRules(), 0).Reefs, newSea(t, calm(), 0).Reefs)
	assert.NotEqual(t, newSea(t, calm(), 0).Reefs, newSea(t, calm(), 1).Reefs)
}

func TestARunningRoundAllocatesNothing(t *testing.T) {
	world, err := sim.NewRound(sim.DefaultRules(), 1)
	require.NoError(t, err)
	var view sim.View
	playFor30s := func() {
		for range 30 * second {
			world.Step(sim.Commands{ahead(), {Oars: sim.Ahead, Turn: sim.Port}})
			world.View(&view)
		}
	}
	playFor30s()
	playFor30s()
	assert.Zero(t, testing.AllocsPerRun(2, playFor30s))
}
