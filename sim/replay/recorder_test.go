package replay

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/round"
)

func TestARecorderStopsBeforeItsFileIsTooBigToOpen(t *testing.T) {
	rules := sim.DefaultRules()
	rules.Passengers.Initial, rules.Passengers.Maximum = 0, 0
	played, err := round.New(sim.Setup{Rules: rules})
	require.NoError(t, err)
	var file bytes.Buffer
	recorder, err := Record(&file, played, nil)
	require.NoError(t, err)
	recorder.bytes = maxRecordedBytes - 3*bytesPerSample
	played.Advance(100)
	assert.ErrorContains(t, recorder.Close(), "ends at t=0.6s, where it reached its limit")
	r, err := Load(&file, nil)
	require.NoError(t, err)
	assert.EqualValues(t, 36, r.End())
}

func TestTheSizeOfASampleIsNotUnderestimated(t *testing.T) {
	far := physics.Vec{X: 20000, Y: 10000}
	s := capture(&sim.View{
		Tick:       1e7,
		Passengers: slices.Repeat([]sim.Passenger{{ID: 1e8, Position: far}}, 100),
		Boats:      slices.Repeat([]sim.Boat{{Position: far, Velocity: far, State: sim.Unloading, Score: 1e7}}, 4),
		Happenings: slices.Repeat([]sim.Happening{{
			Start: 1e5, End: 1e5, Position: far.Unit(), Velocity: far.Unit(),
		}}, 100),
		Events: slices.Repeat([]sim.Event{{
			Kind: sim.Grounded, Tick: 1e6, Position: far, People: 99, Points: -1e5,
		}}, 100),
	}, 0, sim.Circle{})
	line, err := json.Marshal(s)
	require.NoError(t, err)
	assert.Less(t, len(line), s.size())
}
