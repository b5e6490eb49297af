package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// atReef sets up a boat of five that touches a reef to its east.
func atReef(t *testing.T, velocity physics.Vec, hull int) *play {
	t.Helper()
	return playScene(t, calm(), sim.Scene{
		Reefs: []sim.Circle{{Centre: xy(25, 15), Radius: 3}},
		Boats: []sim.Boat{
			{Position: xy(20, 15), Velocity: velocity, Heading: sim.East, Hull: hull, Aboard: 5, Score: 50},
		},
	})
}

func TestAReefHurtsByTheClosingSpeed(t *testing.T) {
	for name, c := range map[string]struct {
		velocity            physics.Vec
		hull                int
		event               sim.EventKind
		state               sim.BoatState
		hullAfter, overside int
	}{
		"slow grounds":              {xy(5.9, 0), 3, sim.Grounded, sim.Aground, 3, 0},
		"a fast graze only grounds": {xy(3, 11), 3, sim.Grounded, sim.Aground, 3, 0},
		"fast spills half, or more": {xy(6.2, 0), 3, sim.Crashed, sim.Aground, 2, 3},
		"the last hull point sinks": {xy(6.2, 0), 1, sim.Wrecked, sim.Sunk, 0, 5},
		"but not to a slow touch":   {xy(5.9, 0), 1, sim.Grounded, sim.Aground, 1, 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := atReef(t, c.velocity, c.hull)
			p.run(1)
			want := sim.Event{
				Kind: c.event, Tick: 1, Position: xy(20, 15), People: c.overside, Points: -10 * c.overside,
			}
			assert.Equal(t, []sim.Event{want}, p.history)
			assert.Equal(t, c.state, p.boat().State)
			assert.Equal(t, c.hullAfter, p.boat().Hull)
			assert.Equal(t, 5-c.overside, p.boat().Aboard)
			assert.Equal(t, 50-10*c.overside, p.boat().Score)
			assert.Len(t, p.Passengers, c.overside)
		})
	}
}

func TestAgroundABoatIsHeldButMayTurn(t *testing.T) {
	p := atReef(t, xy(3, 0), 3)
	p.run(1)
	held := p.until(t, func() bool { return p.boat().State == sim.Afloat },
		sim.Command{Oars: sim.Astern, Turn: sim.Port})
	assert.Equal(t, 3*second/2, held)
	assert.Equal(t, xy(20, 15), p.boat().Position)
	assert.Equal(t, sim.South, p.boat().Heading, "twelve turns to port")
}

func TestForASecondAfterRefloatingAGentleTouchOnlyBounces(t *testing.T) {
	p := atReef(t, xy(3, 0), 3)
	p.run(1)
	p.until(t, func() bool { return p.boat().State == sim.Afloat }, ahead())
	assert.InDelta(t, second+2, p.until(t, p.happened(sim.Grounded), ahead()), 1)
}

func TestJustAfterRefloatingAFastTouchStillCrashes(t *testing.T) {
	rules := calm()
	rules.Hazards.RefloatSeconds = 60
	p := playScene(t, rules, sim.Scene{
		Reefs: []sim.Circle{{Centre: xy(25, 15), Radius: 3}, {Centre: xy(5, 15), Radius: 3}},
		Boats: []sim.Boat{{Position: xy(20, 15), Velocity: xy(3, 0), Heading: sim.West}},
	})
	p.until(t, p.happened(sim.Grounded))
	p.until(t, p.happened(sim.Crashed), ahead())
}

func TestANewBoatIsLoweredAtItsStartAfterFourSeconds(t *testing.T) {
	p := atReef(t, xy(12, 0), 1)
	p.run(1, ahead())
	assert.Equal(t, 4*second, p.until(t, p.happened(sim.Launched), sim.Command{Oars: sim.Ahead, Turn: sim.Port}))
	fresh := sim.Boat{Position: xy(44, 30), Heading: sim.West, Oars: sim.Rest, Hull: 3, CanTurn: true, Safe: true}
	assert.Equal(t, fresh, p.boat())
	assert.Equal(t, 2*second, p.until(t, func() bool { return !p.boat().Safe }))
}

func TestANewBoatFindsRoomAndIsSafeFromReefsForTwoSeconds(t *testing.T) {
	p := playScene(t, calm(), sim.Scene{
		Reefs: []sim.Circle{
			{Centre: xy(25, 15), Radius: 3}, {Centre: xy(40, 30), Radius: 3}, // the second is on the start
		},
		Boats: []sim.Boat{{Position: xy(20, 15), Velocity: xy(12, 0), Heading: sim.East, Hull: 1}},
	})
	p.until(t, p.happened(sim.Launched))
	assert.InDelta(t, 1.25, p.boat().Position.Sub(xy(44, 30)).Len(), 0.26)
	assert.GreaterOrEqual(t, p.boat().Position.Sub(xy(40, 30)).Len(), 5.0)
	assert.Greater(t, p.until(t, p.happened(sim.Grounded), ahead()), 2*second)
}

// ramming sets up player 2, touching player 1 from the west, at a speed.
func ramming(t *testing.T, victim sim.Boat, striker sim.Heading, speed float64) *play {
	t.Helper()
	victim.Aboard = 7
	p := playScene(t, calm(), boats(victim,
		sim.Boat{Position: victim.Position.Sub(xy(4.2, 0)), Velocity: xy(speed, 0), Heading: striker, Aboard: 2}))
	p.run(5)
	return p
}

func TestARamIsAFastBowInTheSide(t *testing.T) {
	open := xy(30, 10)
	for name, c := range map[string]struct {
		victim  sim.Boat
		striker sim.Heading
		speed   float64
		aboard  int
	}{
		"bow in the side":        {sim.Boat{Position: open, Heading: sim.North}, sim.East, 5.3, 3},
		"in the other side":      {sim.Boat{Position: open, Heading: sim.South + 1}, sim.East - 1, 8, 3},
		"too slow":               {sim.Boat{Position: open, Heading: sim.North}, sim.East, 5, 7},
		"in the stern":           {sim.Boat{Position: open, Heading: sim.East}, sim.East, 12, 7},
		"in the bow":             {sim.Boat{Position: open, Heading: sim.West}, sim.East, 12, 7},
		"with the stern":         {sim.Boat{Position: open, Heading: sim.North}, sim.West, 12, 7},
		"side to side":           {sim.Boat{Position: open, Heading: sim.North}, sim.North, 12, 7},
		"while the boat unloads": {sim.Boat{Position: xy(60, 22), Heading: sim.North}, sim.East, 8, 7},
	} {
		t.Run(name, func(t *testing.T) {
			p := ramming(t, c.victim, c.striker, c.speed)
			assert.Positive(t, p.boat().Velocity.X, "they must have met")
			assert.Equal(t, c.aboard, p.boat().Aboard)
			assert.Equal(t, c.aboard < 7, p.boat().Safe)
			assert.Equal(t, 3, p.boat().Hull)
			assert.Equal(t, 2, p.Boats[1].Aboard)
		})
	}
}

func TestEitherPlayerCanRam(t *testing.T) {
	striker := sim.Boat{Position: xy(15.8, 10), Velocity: xy(8, 0), Heading: sim.East}
	victim := sim.Boat{Position: xy(20, 10)}
	for player, scene := range []sim.Scene{sim.Player1: boats(victim, striker), sim.Player2: boats(striker, victim)} {
		p := playScene(t, calm(), scene)
		p.until(t, p.happened(sim.Rammed))
		assert.Equal(t, sim.Player(player), p.history[0].Player)
	}
}

func TestARammedBoatIsImmuneForThreeSeconds(t *testing.T) {
	rules := calm()
	rules.Hazards.RamSpeed, rules.Hazards.SpillShare = 0, 0 // so that every shove would be a ram
	p := playScene(t, rules, boats(sim.Boat{Position: xy(20, 10)}, sim.Boat{Position: xy(16, 10), Heading: sim.East}))
	p.until(t, p.happened(sim.Rammed), sim.Command{}, ahead())
	assert.InDelta(t, 3*second+2, p.until(t, p.happened(sim.Rammed), sim.Command{}, ahead()), 1)
}

func TestTheSpilledKeepTheirIDsLandNearbyAndCanBeTakenAfterASecond(t *testing.T) {
	p := playScene(t, calm(), sim.Scene{
		Reefs:      []sim.Circle{{Centre: xy(25, 15), Radius: 3}},
		Boats:      []sim.Boat{{Position: xy(18, 15), Velocity: xy(12, 0), Heading: sim.East}},
		Passengers: []sim.Passenger{{Position: xy(21, 15)}},
	})
	p.until(t, p.happened(sim.Crashed))
	require.Len(t, p.Passengers, 1)
	assert.Equal(t, sim.PassengerID(1), p.Passengers[0].ID)
	assert.InDelta(t, 2.6, p.Passengers[0].Position.Sub(p.boat().Position).Len(), 0.1)
	assert.Zero(t, p.boat().Score)
	assert.Equal(t, second+1, p.until(t, func() bool { return !p.Passengers[0].Spilled }))
}

func TestTheSpilledBounceOffBoatsUntilThen(t *testing.T) {
	takenBack := func(spillSeconds float64) int {
		rules := calm()
		rules.Hazards.AgroundSeconds, rules.Hazards.SpillSeconds, rules.Passengers.MeanSpeed = 0, spillSeconds, 0
		p := playScene(t, rules, sim.Scene{
			Reefs: []sim.Circle{{Centre: xy(20, 20), Radius: 3}},
			Boats: []sim.Boat{{Position: xy(20, 15), Velocity: xy(0, 12), Heading: sim.South, Aboard: 1}},
		})
		p.run(second, sim.Command{Oars: sim.Astern})
		require.Equal(t, 1, p.count(sim.Crashed))
		return p.boat().Aboard
	}
	assert.Equal(t, 0, takenBack(1))
	assert.Equal(t, 1, takenBack(0))
}

func TestASpilledShareIsNotRoundedUpByALastDigit(t *testing.T) {
	rules := calm()
	rules.Boat.Capacity, rules.Hazards.SpillShare = 25, 0.28
	p := playScene(t, rules, sim.Scene{
		Reefs: []sim.Circle{{Centre: xy(20, 20), Radius: 3}},
		Boats: []sim.Boat{{Position: xy(26, 20), Velocity: xy(-12, 0), Heading: sim.West, Aboard: 25}},
	})
	p.until(t, p.happened(sim.Crashed))
	assert.Len(t, p.Passengers, 7)
}

func TestThoseWhoFindNoWaterYetCountTowardTheMaximum(t *testing.T) {
	rules := calm()
	rules.Passengers.Maximum, rules.Passengers.ArrivalsPerSecond = 100, 100
	rules.Passengers.Radius, rules.Boat.Capacity, rules.Hazards.SpillShare = 0.25, 100, 1
	p := playScene(t, rules, sim.Scene{
		Reefs: []sim.Circle{{Centre: xy(18, 18), Radius: 20}},
		Boats: []sim.Boat{{Position: xy(2.2, 2.2), Velocity: xy(8, 8), Heading: sim.East, Aboard: 100}},
	})
	p.until(t, p.happened(sim.Crashed))
	assert.Positive(t, p.Tally.Waiting, "the corner has no room for them all")
	assert.Zero(t, p.Tally.Arrivals)
}

func TestNobodyIsSpilledOverAnEdge(t *testing.T) {
	p := playScene(t, calm(), sim.Scene{
		Reefs: []sim.Circle{{Centre: xy(25, 2), Radius: 3}},
		Boats: []sim.Boat{{Position: xy(20, 2), Velocity: xy(12, 0), Heading: sim.East, Aboard: 10}},
	})
	p.run(1)
	require.Len(t, p.Passengers, 5)
	for _, passenger := range p.Passengers {
		assert.Positive(t, passenger.Position.Y)
	}
}
