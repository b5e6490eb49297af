package replay

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

func TestARecorderStopsBeforeItsFileIsTooBigToOpen(t *testing.T) {
	view, path := sim.View{Rules: sim.DefaultRules()}, filepath.Join(t.TempDir(), "sea.replay")
	recorder, err := Create(path, [2]string{}, &view)
	require.NoError(t, err)
	recorder.bytes = maxRecordedBytes - 3*bytesPerSample
	for view.Tick = range sim.Tick(100) {
		recorder.Record(sim.Commands{}, &view)
	}
	assert.ErrorContains(t, recorder.Close(), "ends at t=0.6s, where it reached its limit")
	round, err := Load(path)
	require.NoError(t, err)
	assert.EqualValues(t, 36, round.End())
}

func TestTheSizeOfASampleIsNotUnderestimated(t *testing.T) {
	far := physics.Vec{X: 20000, Y: 10000}
	s := capture(&sim.View{
		Tick:       1e7,
		Passengers: slices.Repeat([]sim.Passenger{{ID: 1e8, Position: far}}, 100),
		Boats:      slices.Repeat([]sim.Boat{{Position: far, Velocity: far, State: sim.Unloading, Safe: true, Score: 1e7}}, 2),
		Events:     slices.Repeat([]sim.Event{{Kind: sim.Grounded, Tick: 1e7, Position: far, People: 100, Points: -1e5}}, 100),
	}, 0)
	line, err := json.Marshal(s)
	require.NoError(t, err)
	assert.Less(t, len(line), s.size())
}
