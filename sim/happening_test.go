package sim_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

func TestAGaleAnnouncesSomethingEvery15To25SecondsAndEndsInAFinale(t *testing.T) {
	seen := map[sim.HappeningKind]bool{}
	for seed := range uint64(10) {
		p := start(t, sim.Setup{Rules: calm(), Seed: seed, Mode: sim.Gale, Boats: 2})
		var all []sim.Happening
		for ; !p.Over(); p.run(1) {
			if n := len(p.Happenings); n > 0 && (len(all) == 0 || p.Happenings[n-1].Start > all[len(all)-1].Start) {
				all = append(all, p.Happenings[n-1])
				assert.Equal(t, p.Tick+4*second, p.Happenings[n-1].Start)
			}
		}
		require.Equal(t, sim.Tick(90*second), p.Tick)
		assert.LessOrEqual(t, all[0].Start.Seconds(), 25.0)
		for i, h := range all {
			seen[h.Kind] = true
			if i > 0 {
				assert.InDelta(t, 20, (h.Start - all[i-1].Start).Seconds(), 5)
			}
			assert.Equal(t, i, slices.IndexFunc(all, func(g sim.Happening) bool { return g.Kind == h.Kind }),
				"a repeat")
		}
		assert.Equal(t, sim.CaptainAppears, all[len(all)-2].Kind)
		assert.True(t, p.Running(sim.Finale))
	}
	assert.Len(t, seen, len(sim.HappeningKinds()))
}

func TestAPrizeLiesAboutAsFarFromOneBoatAsFromTheOther(t *testing.T) {
	scene := boats(sim.Boat{Position: xy(10, 10)}, sim.Boat{Position: xy(30, 55)})
	for seed := range uint64(20) {
		chart := sim.Chart{Happenings: []sim.Happening{{Kind: sim.RaftAppears, Start: second}}}
		p := start(t, sim.Setup{Rules: calm(), Seed: seed, Scene: &scene, Chart: &chart})
		p.run(1)
		spot := p.Happenings[0].Position
		assert.InDelta(t, spot.Sub(p.Boats[0].Position).Len(), spot.Sub(p.Boats[1].Position).Len(), 6)
	}
}

func TestIcebergsComeMirroredHoleAFastBoatAndMelt(t *testing.T) {
	ice := sim.Happening{Kind: sim.IcebergsDrift, Start: 1, End: 5 * second, Position: xy(30, 10), Velocity: xy(-2, 0)}
	p := playSceneIn(t, sim.Gale, boats(sim.Boat{Position: xy(5, 10), Heading: sim.East, Aboard: 4}), ice)
	p.run(second)
	require.Len(t, p.Icebergs, 2)
	assert.InDelta(t, 120, p.Icebergs[0].Centre.X+p.Icebergs[1].Centre.X, 1e-9)

	p.until(t, p.happened(sim.Crashed), ahead())
	assert.Equal(t, [2]int{2, 2}, [2]int{p.boat().Hull, p.boat().Aboard})
	assert.Equal(t, sim.Afloat, p.boat().State)
	p.until(t, func() bool { return len(p.Icebergs) == 0 })
	assert.Equal(t, ice.End, p.Tick)
}

func TestACurrentCarriesEverybodyAndLeavesTheChainItsOdds(t *testing.T) {
	scene := boats(sim.Boat{Position: xy(100, 5)})
	scene.Passengers = []sim.Passenger{{Position: xy(25, 25), Velocity: xy(1, 0)}}
	current := sim.Happening{Kind: sim.CurrentRuns, Start: 1, End: 6 * second, Velocity: xy(0, 3)}
	still, running := playSceneIn(t, sim.Gale, scene), playSceneIn(t, sim.Gale, scene, current)
	for seconds := 1; seconds <= 8; seconds++ {
		still.run(second)
		running.run(second)
		through := running.Passengers[0].Velocity.Sub(still.Passengers[0].Velocity)
		if seconds < 6 {
			assert.InDelta(t, 0, through.Sub(current.Velocity).Len(), 1e-9, seconds)
		} else if seconds > 6 {
			assert.InDelta(t, 0, through.Len(), 1e-9, seconds)
		}
	}
	assert.Greater(t, running.boat().Position.Y, 15.0)
	assert.Zero(t, running.Current)
}

func TestARaftsPeopleBoardOnlyASlowBoat(t *testing.T) {
	raft := sim.Happening{Kind: sim.RaftAppears, Start: 1, Position: xy(30, 15.5)}
	fast := sim.Boat{Position: xy(20, 10), Heading: sim.East, Velocity: xy(12, 0)}
	passing := playSceneIn(t, sim.Gale, boats(fast), raft)
	passing.run(2*second, ahead())
	assert.Zero(t, passing.boat().Aboard)

	lying := playSceneIn(t, sim.Gale, boats(sim.Boat{Position: xy(30, 10)}), raft)
	lying.run(3 * second)
	assert.Equal(t, [3]int{8, 240, 8}, [3]int{lying.boat().Aboard, lying.boat().Score, lying.Tally.Extras})
	assert.Empty(t, lying.Rafts)
}

func TestTheCaptainNeverDriftsOff(t *testing.T) {
	p := playSceneIn(t, sim.Gale, sim.Scene{}, sim.Happening{Kind: sim.CaptainAppears, Start: 1, Position: xy(1, 1)})
	p.run(60 * second)
	require.Len(t, p.Passengers, 1)
	assert.True(t, p.Passengers[0].Captain)
}

func TestTheCaptainIsTheFirstToFallAndCountsDoubleInTheFinale(t *testing.T) {
	rules := calm()
	rules.Passengers.MeanSpeed = 0
	board := func(others ...sim.Boat) *play {
		scene := boats(append([]sim.Boat{{Position: xy(10, 30), Heading: sim.East}}, others...)...)
		scene.Passengers = []sim.Passenger{{Position: xy(30, 30)}}
		chart := sim.Chart{Happenings: []sim.Happening{
			{Kind: sim.CaptainAppears, Start: 1, Position: xy(24, 30)}, {Kind: sim.Finale, Start: 3 * second},
		}}
		p := start(t, sim.Setup{Rules: rules, Mode: sim.Gale, Scene: &scene, Chart: &chart})
		p.until(t, func() bool { return p.boat().Aboard == 2 }, ahead())
		require.True(t, p.boat().Captain)
		return p
	}
	home := board()
	home.until(t, func() bool { return home.boat().Delivered == 2 }, ahead())
	assert.Equal(t, 2*10+2*(2*20+200), home.boat().Score)

	rammed := board(sim.Boat{Position: xy(31, 37), Heading: sim.North})
	rammed.until(t, rammed.happened(sim.Rammed), sim.Command{}, tap())
	assert.False(t, rammed.boat().Captain)
	assert.True(t, rammed.Passengers[0].Captain)
}

func TestFogHidesAllButWhatALanternShows(t *testing.T) {
	fog := sim.Happening{Kind: sim.FogFalls, Start: second, End: 2 * second}
	p := playSceneIn(t, sim.Gale, boats(sim.Boat{Position: xy(10, 10)}), fog)
	for _, far := range []bool{false, true, false} {
		p.run(second - 1)
		assert.Equal(t, [2]bool{false, far}, [2]bool{p.Hidden(xy(22, 10)), p.Hidden(xy(24, 10))})
	}
}

func TestTheShipSailsAsFarAsThereIsRoomAndTakesItsBoatAlong(t *testing.T) {
	rules := calm()
	rules.Rescue.UnloadsPerSecond = 1
	scene := boats(sim.Boat{Position: xy(60, 22.5), Aboard: 10})
	scene.Reefs = []sim.Circle{{Centre: xy(100, 30), Radius: 4}}
	chart := sim.Chart{Happenings: []sim.Happening{{Kind: sim.ShipSails, Start: 1, Position: xy(110, 30)}}}
	p := start(t, sim.Setup{Rules: rules, Scene: &scene, Chart: &chart})
	p.run(11 * second)
	assert.Equal(t, xy(2, 0), p.ShipVelocity)
	assert.Equal(t, 10, p.boat().Delivered)

	p.until(t, func() bool { return len(p.Happenings) == 0 })
	assert.InDelta(t, 86, p.Ship.Centre.X, 0.1)
	assert.Equal(t, physics.Vec{}, p.ShipVelocity)
}
