package sim_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/sim"
)

func TestACopyOfAViewSharesNoList(t *testing.T) {
	view := sim.View{Tick: 5}
	for _, field := range reflect.ValueOf(&view).Elem().Fields() {
		if field.Kind() == reflect.Slice {
			field.Set(reflect.MakeSlice(field.Type(), 1, 1))
		}
	}
	copied := sim.View{Boats: make([]sim.Boat, 3)}
	view.CopyTo(&copied)
	require.Equal(t, view, copied)
	for field, list := range reflect.ValueOf(view).Fields() {
		if list.Kind() == reflect.Slice {
			assert.NotEqual(t, list.Pointer(), reflect.ValueOf(copied).FieldByIndex(field.Index).Pointer(), field.Name)
		}
	}
}

func TestAViewListsItsObstacles(t *testing.T) {
	disc := func(radius float64) sim.Circle { return sim.Circle{Radius: radius} }
	view := sim.View{
		Ship: disc(1), ShipVelocity: xy(0, 2), Reefs: []sim.Circle{disc(2)},
		Icebergs: []sim.Iceberg{{Circle: disc(3), Velocity: xy(4, 0)}}, Rafts: []sim.Raft{{Circle: disc(4)}},
	}
	want := []sim.Obstacle{
		{Kind: sim.ShipObstacle, Circle: disc(1), Velocity: xy(0, 2)},
		{Kind: sim.ReefObstacle, Circle: disc(2)},
		{Kind: sim.IcebergObstacle, Circle: disc(3), Velocity: xy(4, 0)},
		{Kind: sim.RaftObstacle, Circle: disc(4)},
	}
	assert.Equal(t, want, slices.Collect(view.Obstacles()))
	view.Ship.Radius = 0
	assert.Equal(t, want[1:], slices.Collect(view.Obstacles()))
}

func TestBoatsCompeteUnlessAloneOrOnOneSide(t *testing.T) {
	for setup, want := range map[sim.Setup]bool{
		{Boats: 2}:                     true,
		{Boats: 1}:                     false,
		{Boats: 4, Mode: sim.Survival}: true,
		{Boats: 2, Mode: sim.Crew}:     false,
		{Boats: 2, Chart: &sim.Chart{Friendly: true}}: false,
	} {
		setup.Rules = sim.DefaultRules()
		world, err := sim.Start(setup)
		assert.Equal(t, want, watch(t, world, err).Contested(), "%d boats in %q", setup.Boats, setup.Mode)
	}
}
