package sim_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/sim"
)

func TestBoatsStartMirroredFacingAwayFromTheShip(t *testing.T) {
	world, err := sim.NewRound(sim.DefaultRules(), 1)
	assert.Equal(t, []sim.Boat{
		{Position: xy(44, 30), Heading: sim.West, Hull: 3, CanTurn: true},
		{Position: xy(76, 30), Heading: sim.East, Hull: 3, CanTurn: true},
	}, watch(t, world, err).Boats)
}

func TestHeadingsGoClockwiseFromNorth(t *testing.T) {
	for heading := range sim.Heading(sim.Headings) {
		sin, cos := math.Sincos(heading.Degrees() * math.Pi / 180)
		assert.InDelta(t, 0, heading.Vec().Sub(xy(sin, -cos)).Len(), 1e-15, "%g°", heading.Degrees())
	}
}

func TestRowingAndDrag(t *testing.T) {
	for name, c := range map[string]struct {
		before sim.Boat
		oars   sim.Oars
		ticks  int
		vx, vy float64
	}{
		"ahead reaches cruise":         {sim.Boat{}, sim.Ahead, 5 * second, 12, 0},
		"astern reaches half of it":    {sim.Boat{}, sim.Astern, 5 * second, -6, 0},
		"a wild command is just ahead": {sim.Boat{}, 100, 5 * second, 12, 0},
		"gathering way takes time":     {sim.Boat{}, sim.Ahead, second, 12 * (1 - math.Exp(-1)), 0},
		"drag along the keel is 1/s":   {sim.Boat{Velocity: xy(10, 0)}, sim.Rest, second, 10 * math.Exp(-1), 0},
		"drag across the keel is 3/s":  {sim.Boat{Velocity: xy(0, 10)}, sim.Rest, second, 0, 10 * math.Exp(-3)},
		"a loaded boat starts slower":  {sim.Boat{Aboard: 10}, sim.Ahead, second, 12 * (1 - math.Exp(-30.0/45)), 0},
		"a loaded boat stops slower too": {
			sim.Boat{Aboard: 10, Velocity: xy(10, 0)}, sim.Rest, second, 10 * math.Exp(-30.0/45), 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			rules := calm()
			rules.Passengers.LightMass, rules.Passengers.HeavyMass = 1.5, 1.5
			c.before.Position, c.before.Heading = xy(40, 10), sim.East
			p := playScene(t, rules, boats(c.before))
			p.run(c.ticks, sim.Command{Oars: c.oars})
			assert.InDelta(t, c.vx, p.boat().Velocity.X, 0.1)
			assert.InDelta(t, c.vy, p.boat().Velocity.Y, 0.1)
		})
	}
}

func TestATurnIsOnePointAndComesAtMostEveryEightTicks(t *testing.T) {
	p := playScene(t, calm(), boats(sim.Boat{Position: xy(20, 20)}))
	p.run(1, sim.Command{Turn: sim.Port}, sim.Command{Turn: sim.Starboard})
	assert.Equal(t, 337.5, p.Boats[0].Heading.Degrees())
	assert.Equal(t, 22.5, p.Boats[1].Heading.Degrees())

	assert.Equal(t, 7, p.until(t, func() bool { return p.boat().CanTurn }, sim.Command{Turn: sim.Port}))
	assert.Equal(t, 337.5, p.boat().Heading.Degrees(), "early turns are dropped")
	p.run(3*8, sim.Command{Turn: sim.Port})
	assert.Equal(t, sim.West, p.boat().Heading)
}

func TestBoatsBounceUnharmed(t *testing.T) {
	for name, c := range map[string]struct {
		scene sim.Scene
		vx    float64
	}{
		"off an edge": {boats(sim.Boat{Position: xy(118, 10), Velocity: xy(12, 0)}), -11.8},
		"off each other": {boats(
			sim.Boat{Position: xy(20, 10), Velocity: xy(12, 0)},
			sim.Boat{Position: xy(24, 10), Velocity: xy(-6, 0), Heading: sim.West}), -5.9},
		"off the ship, slowly":            {boats(sim.Boat{Position: xy(53, 30), Velocity: xy(12, 0)}), -1},
		"and never faster than they came": {boats(sim.Boat{Position: xy(53, 30), Velocity: xy(0.6, 0)}), -0.59},
	} {
		t.Run(name, func(t *testing.T) {
			c.scene.Boats[0].Heading = sim.East
			p := playScene(t, calm(), c.scene)
			p.run(1)
			assert.InDelta(t, c.vx, p.boat().Velocity.X, 1e-9)
			assert.Equal(t, 3, p.boat().Hull)
			assert.Empty(t, p.history)
		})
	}
}

func TestInACollisionABoatWeighsWhatItCarriesNow(t *testing.T) {
	const boatMass, personMass = 30, 10
	reef := []sim.Circle{{Centre: xy(25, 30), Radius: 3}}
	atReef := sim.Boat{Position: xy(20, 30), Velocity: xy(7, 0), Aboard: 4}
	for name, c := range map[string]struct {
		scene          sim.Scene
		striker        sim.Heading
		agroundSeconds float64
		mass           float64
	}{
		"after a pick-up": {scene: sim.Scene{
			Boats:      []sim.Boat{{Position: xy(20, 30)}},
			Passengers: []sim.Passenger{{Position: xy(23, 30), Velocity: xy(-3, 0)}},
		}, mass: boatMass + personMass},
		"after unloading": {scene: boats(sim.Boat{Position: xy(51.5, 30), Aboard: 3}), mass: boatMass},
		"as it is rammed": {
			scene:   boats(sim.Boat{Position: xy(20, 30), Heading: sim.East, Aboard: 4}),
			striker: sim.South, mass: boatMass + 2*personMass,
		},
		"afloat again": {
			scene: sim.Scene{Reefs: reef, Boats: []sim.Boat{atReef}}, agroundSeconds: 1, mass: boatMass + 2*personMass,
		},
		"aground": {
			scene: sim.Scene{Reefs: reef, Boats: []sim.Boat{atReef}}, agroundSeconds: 60, mass: math.Inf(1),
		},
	} {
		rules := calm()
		people := &rules.Passengers
		people.LightMass, people.MediumMass, people.HeavyMass = personMass, personMass, personMass
		rules.Boat.KeelDragPerSecond, rules.Hazards.AgroundSeconds = 0.1, c.agroundSeconds
		c.scene.Boats = append(c.scene.Boats,
			sim.Boat{Position: xy(c.scene.Boats[0].Position.X, 4), Velocity: xy(0, 10), Heading: c.striker})
		p := playScene(t, rules, c.scene)

		var before sim.Boat
		p.until(t, func() bool {
			met := p.Boats[1].Velocity.Y < before.Velocity.Y-1
			if !met {
				before = p.Boats[1]
			}
			return met
		})
		momentum := float64(boatMass+personMass*before.Aboard) * (before.Velocity.Y - p.Boats[1].Velocity.Y)
		assert.InDelta(t, momentum/c.mass, p.boat().Velocity.Y, 0.05, name)
	}
}
