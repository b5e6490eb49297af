package frames

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

func vec(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }

func emptyView() sim.View {
	return sim.View{Seed: 7, Mode: sim.Calm, Rules: sim.Rules{
		Sea:        sim.SeaRules{Columns: 10, Rows: 5},
		Passengers: sim.PassengerRules{Radius: 0.5, HeavyMass: 2},
		Boat:       sim.BoatRules{Radius: 2, Capacity: 10},
		Rescue:     sim.RescueRules{RoundSeconds: 180},
	}}
}

// Scripts depend on every name here.
func TestJSONFrames(t *testing.T) {
	empty, full := emptyView(), emptyView()
	full.Tick = 90
	full.Ship = sim.Circle{Centre: vec(5, 6), Radius: 1}
	full.Reefs = []sim.Circle{{Centre: vec(7, 8), Radius: 3}}
	full.Passengers = []sim.Passenger{{ID: 9, Position: vec(1.0/3, 2), Velocity: vec(3, -4), Build: sim.Heavy,
		Spilled: true}}
	full.Boats = []sim.Boat{{
		Position: vec(1, 2), Velocity: vec(3, 4), Heading: sim.West, Oars: sim.Astern, State: sim.Aground,
		CanTurn: true, Hull: 3, Aboard: 4, Delivered: 5, Score: 190, Charge: 0.5, Anchored: true, Lives: 2,
	}}
	full.Mode, full.Rules.Survival.RoundSeconds, full.Friendly, full.Goal = sim.Survival, 180, true, 12
	full.ShipVelocity, full.Current = vec(0, 2), vec(0, -3)
	full.Happenings = []sim.Happening{{Kind: sim.FogFalls, Start: 60, End: 120}}
	full.Icebergs = []sim.Iceberg{{Circle: sim.Circle{Centre: vec(1, 2), Radius: 3}, Velocity: vec(4, 5)}}
	full.Rafts = []sim.Raft{{Circle: sim.Circle{Centre: vec(6, 7), Radius: 2}, People: 8}}

	var out strings.Builder
	writer := NewWriter(&out, cli.JSON)
	for _, view := range []*sim.View{&empty, &full, &empty} {
		require.NoError(t, writer.Write(view))
	}
	lines := strings.Split(out.String(), "\n")
	require.Len(t, lines, 4)
	assert.JSONEq(t,
		`{"t":0,"seed":7,"width":10,"height":10,"time_left":null,
		"passengers":[],"reefs":[],"ship":null,"boats":[],
		"mode":"calm","happenings":[],"icebergs":[],"rafts":[],"current":{"vx":0,"vy":0},
		"fog":false,"friendly":false,"quota":0,"goal":0,"untimed":false}`, lines[0])
	assert.JSONEq(t, `{"t":1.5,"seed":7,"width":10,"height":10,"time_left":178.5,
		"passengers":[{"id":9,"x":0.3333333333333333,"y":2,"vx":3,"vy":-4,"mass":2,"radius":0.5,"spilled":true}],
		"reefs":[{"x":7,"y":8,"radius":3}],"ship":{"x":5,"y":6,"radius":1,"vx":0,"vy":2},
		"boats":[{"player":1,"x":1,"y":2,"vx":3,"vy":4,"heading":270,"aboard":4,"delivered":5,"score":190,"hull":3,
			"radius":2,"capacity":10,"state":"aground","oars":"astern","can_turn":true,"safe":false,
			"charge":0.5,"sprinting":false,"anchored":true,"captain":false,"lives":2,"out":false}],
		"mode":"survival","happenings":[{"kind":"fog","start":1,"end":2,"x":0,"y":0,"vx":0,"vy":0}],
		"icebergs":[{"x":1,"y":2,"radius":3,"vx":4,"vy":5}],"rafts":[{"x":6,"y":7,"radius":2,"people":8}],
		"current":{"vx":0,"vy":-3},"fog":true,"friendly":true,"quota":0,"goal":12,"untimed":false}`, lines[1])
	assert.Equal(t, lines[0], lines[2], "a frame keeps nothing of the one before")
}

func TestTextFramesGiveTimeInSeconds(t *testing.T) {
	for tick, want := range map[sim.Tick]string{0: "0", 1: "0.017", 30: "0.5", 5400: "90", 6e9: "100000000"} {
		var out strings.Builder
		view := emptyView()
		view.Tick = tick
		require.NoError(t, NewWriter(&out, cli.Text).Write(&view))
		assert.Equal(t, "t="+want+"s seed=7 passengers=0\n"+strings.Repeat("..........\n", 5), out.String())
	}
}
