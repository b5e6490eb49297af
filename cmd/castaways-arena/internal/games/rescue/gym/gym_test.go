package gym

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

// Players that users have trained rely on each number keeping its place and its meaning.
func TestTheObservationOfAKnownSea(t *testing.T) {
	vec := func(x, y float64) physics.Vec { return physics.Vec{X: x, Y: y} }
	view := sim.View{
		Rules: sim.DefaultRules(), Mode: sim.Gale, Tick: sim.Ticks(75), Current: vec(0, -2),
		Ship:     sim.Circle{Centre: vec(95, 30), Radius: 5},
		Rafts:    []sim.Raft{{Circle: sim.Circle{Centre: vec(110, 2), Radius: 2}}},
		Reefs:    []sim.Circle{{Centre: vec(82, 30), Radius: 2}},
		Icebergs: []sim.Iceberg{{Circle: sim.Circle{Centre: vec(110, 42), Radius: 2}, Velocity: vec(0, -4)}},
		Passengers: []sim.Passenger{
			{Position: vec(110, 40.5), Velocity: vec(100, 0), Captain: true},
			{Position: vec(112, 30), Spilled: true},
			{Position: vec(111.5, 32)},
		},
		Boats: []sim.Boat{
			{
				Position: vec(110, 30), Velocity: vec(10, 5), Heading: sim.East,
				Aboard: 4, Hull: 3, CanTurn: true, Charge: 0.5,
			},
			{Position: vec(110, 18), Velocity: vec(-2, 0), Aboard: 10},
		},
	}
	view.Rules.Gale.RoundSeconds = 90
	assert.InDeltaSlice(t, slices.Concat(
		[]float32{0.5, 0.25, 0, -0.1, 0.4, 0, 1, 1, 0, 0, 0.5, 0, 0, 0, 0.5, 0.5}, // the boat
		[]float32{-1, 0, 0.5},                                                // the Asimov
		[]float32{0, -1, 0.25},                                               // the raft
		[]float32{0, 1, 0.5},                                                 // the captain
		[]float32{0, -1, 0.5, -0.1, 0, 1},                                    // the rival
		[]float32{0, 1, 0.5, 0, -0.2, -1, 0, 0.25, 0, 0}, make([]float32, 5), // hazards
		[]float32{0.6, 0.8, 1, 0, 0, 0, 1, 0.5, 1, 0}, make([]float32, 15), // swimmers
	), new(observer).observe(&view), 1e-6)
	assert.Len(t, new(observer).observe(&view), observationSize)
}

func TestNearestAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var all []thing
		var n nearest
		for i, square := range rapid.SliceOf(rapid.IntRange(0, 20)).Draw(t, "squares") {
			all = append(all, thing{radius: float64(square), load: float64(i)})
			n.offer(all[i], float64(square))
		}
		slices.SortStableFunc(all, func(a, b thing) int { return cmp.Compare(a.radius, b.radius) })
		assert.Equal(t, append(all, make([]thing, passengersSeen)...)[:passengersSeen], n.things[:])
	})
}

func twoSeas() *Config {
	return &Config{Setup: sim.Setup{Rules: sim.DefaultRules(), Boats: 1}, Seas: 2, TicksPerStep: 6}
}

func step(seedsThenActions ...int64) []byte {
	request, _ := binary.Append([]byte{stepRequest}, binary.LittleEndian, seedsThenActions)
	return request
}

// replies returns what follows the greeting: for each request its body, after a letter for its status.
func replies(t *testing.T, requests ...[]byte) (bodies []string) {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, Serve(twoSeas(), bytes.NewReader(slices.Concat(requests...)), &out))
	for out.Len() > 0 {
		head := out.Next(replyHeadBytes)
		body := out.Next(int(binary.LittleEndian.Uint32(head[4:])))
		bodies = append(bodies, map[byte]string{done: "D", refused: "R"}[head[0]]+string(body))
	}
	require.Equal(t, "D\x01\x00\x00\x00\x47\x00\x00\x00\x09\x00\x00\x00", bodies[0], "version, 71 numbers, 9 actions")
	return bodies[1:]
}

func TestARefusalSaysWhyAndChangesNoSea(t *testing.T) {
	reset, row := step(1, 2, 0, 0), step(playAction, playAction, 5, 5)
	got := replies(t, row, reset, step(playAction, playAction, 5, 9), step(3, 1<<53, 0, 0), row)
	assert.Equal(t, "Rsea 0: it must be reset first", got[0])
	assert.Equal(t, "Rsea 1: an action must be from 0 to 8, not 9", got[2])
	assert.Contains(t, got[3], "Rsea 1: a seed must be")
	assert.Equal(t, replies(t, reset, row)[1], got[4])
	assert.Len(t, got[4], 1+2*4*(observationSize+5))
}

func FuzzNoRequestPanics(f *testing.F) {
	f.Add(slices.Concat(step(1, 2, 0, 0), step(playAction, leaveAlone, 8, 0)))
	f.Add(step(leaveAlone, -3, 0, -1))
	f.Add([]byte("R\x07\x00\x00\x00\xff\xff\xff\xffshort"))
	f.Add([]byte("S\x00"))
	f.Fuzz(func(t *testing.T, requests []byte) {
		if bytes.IndexByte(requests, stepRequest) >= 0 && bytes.IndexByte(requests, saveRequest) >= 0 {
			t.Skip("it might save a replay, at any path")
		}
		if err := Serve(twoSeas(), bytes.NewReader(requests), io.Discard); err != nil {
			assert.ErrorContains(t, err, "cannot read a request")
		}
	})
}
