package bots

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/track"
)

// plainSearch is the oracle. It plays every move of every car by the rules
// themselves, forwards and breadth first, and shares nothing with plan.
func plainSearch(t *track.Track, maxDamage int) Finish {
	type place struct { // all that a car's future depends on
		position, velocity track.Vec
		quadrants, damage  int
	}
	seen := map[place]bool{}
	var cars []rules.Car
	for _, start := range t.Line {
		cars = append(cars, rules.Placed(start))
	}
	best := Finish{Moves: never}
	var next []rules.Car
	for len(cars) > 0 && !best.Possible() {
		for _, before := range cars {
			for _, acceleration := range track.Steps() {
				car := before.After(acceleration, t, rules.Car{})
				key := place{car.Position, car.Velocity, car.Quadrants, car.Damage}
				switch {
				case car.Damage > maxDamage || seen[key]:
				case car.Status == rules.Finished:
					best = better(best, Finish{uint16(car.Moves), uint8(car.Damage), uint8(car.Position.Depth())})
				case car.Quadrants > -track.Quadrants: // or it could reverse for ever
					seen[key] = true
					next = append(next, car)
				}
			}
		}
		cars, next = next, cars[:0]
	}
	return best
}

func load(tb testing.TB, name string) *track.Motions {
	tb.Helper()
	motions, err := track.Load(name)
	require.NoError(tb, err)
	return motions
}

func TestShortestLapsOfOurTracks(t *testing.T) {
	t.Parallel()
	moves := map[string]int{"oval": 17, "grandprix": 31, "hairpins": 24, "kidney": 22, "needle": 21}
	require.Len(t, track.Names(), len(moves))
	for _, name := range track.Names() {
		motions := load(t, name)
		lap := NewGuide(motions).ShortestLap()
		assert.Equal(t, plainSearch(motions.Track, rules.LightDamage), lap, name)
		assert.Equal(t, plainSearch(motions.Track, 0), lap, "%s: the best lap is a clean one", name)
		assert.Equal(t, moves[name], int(lap.Moves), name)
	}
}

// ring returns a square ring of road, with a line to the right of the origin.
func ring(inner, outer int, isRoad func(track.Vec) bool) track.Layout {
	layout := track.Layout{Limit: track.MaxLimit}
	for cell := range (track.Box{Min: track.Vec{X: -outer, Y: -outer}, Max: track.Vec{X: outer, Y: outer}}).All() {
		onLine := cell.X >= inner && cell.Y == 0
		if onLine {
			layout.Line = append(layout.Line, cell)
		}
		if onLine || cell.Size() >= inner && isRoad(cell) {
			layout.Road = append(layout.Road, cell)
		}
	}
	return layout
}

func paved(track.Vec) bool { return true }

// potholed draws a small track with holes, which call for jumps and for the verge.
func potholed(t *rapid.T) *track.Motions {
	inner := rapid.IntRange(4, 7).Draw(t, "inner")
	layout := ring(inner, inner+rapid.IntRange(1, 2).Draw(t, "width"), func(track.Vec) bool {
		return rapid.IntRange(0, 2).Draw(t, "hole") < 2
	})
	for range rapid.IntRange(0, 3).Draw(t, "quarter turns") {
		for _, cells := range [][]track.Vec{layout.Road, layout.Line} {
			for i, cell := range cells {
				cells[i] = track.Vec{X: -cell.Y, Y: cell.X}
			}
		}
	}
	motions, err := track.Explore(layout)
	if err != nil {
		t.Skip(err)
	}
	return motions
}

func TestShortestLapOfAnyTrackIsThePlainSearchs(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		motions := potholed(t)
		assert.Equal(t, plainSearch(motions.Track, rules.LightDamage), NewGuide(motions).ShortestLap())
	})
}

func TestABrushWithTheVergeCanShortenALap(t *testing.T) {
	t.Parallel()
	motions, err := track.Parse("tight bends", `limit 80
            ...........
        ...................
     .........................
   .............................
  ..........           ..........
 .......                   .......
......                       ......
.....                         .....
.....            +            =====
.....                         .....
......                       ......
 .......                   .......
  ..........           ..........
   .............................
     .........................
        ...................
            ...........`)
	require.NoError(t, err)
	lap := NewGuide(motions).ShortestLap()
	assert.Equal(t, plainSearch(motions.Track, rules.LightDamage), lap)
	assert.Less(t, lap.Moves, plainSearch(motions.Track, 0).Moves)
}

// BenchmarkShortestLap times all the work from a layout to its shortest lap, as
// a share of the 5 s that a player has to start, and checks the answer.
func BenchmarkShortestLap(b *testing.B) {
	for _, name := range track.Names() {
		b.Run(name, func(b *testing.B) {
			t := load(b, name).Track
			lap := timeShortestLap(b, t.Layout)
			plain := plainSearch(t, rules.LightDamage)
			require.Equal(b, plain, lap)
			b.ReportMetric(float64(lap.Moves)/float64(plain.Moves), "lap/plain-search")
		})
	}
}

// BenchmarkLargestTrack is too large for the plain search.
func BenchmarkLargestTrack(b *testing.B) {
	inner := int(math.Sqrt(track.MaxReach*track.MaxReach-track.MaxCells/4)) + 2
	timeShortestLap(b, ring(inner, track.MaxReach, paved))
}

func timeShortestLap(b *testing.B, layout track.Layout) (lap Finish) {
	b.Helper()
	const startLimit = 5 * time.Second
	b.ReportAllocs()
	for b.Loop() {
		motions, err := track.Explore(layout)
		require.NoError(b, err)
		lap = NewGuide(motions).ShortestLap()
	}
	b.ReportMetric(float64(lap.Moves), "moves")
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/startLimit.Seconds(), "time/start-limit")
	return lap
}
