package benchmarks_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/benchmarks"
	"github.com/castaways/castaways/sim"
)

// Passengers start in memory beside their neighbours, and slowly mix.
const (
	young = 10 * time.Second
	old   = 10 * time.Minute
)

// sea is the whole drifting sea: chain, arrivals, reefs and collisions.
type sea struct{ *sim.World }

func (s sea) Step() { s.World.Step(sim.Commands{}) }

// newSea returns a full sea at the game's density, 100 to 120x60 units, which
// has drifted for a while.
func newSea(b *testing.B, bodies int, age time.Duration) sea {
	b.Helper()
	rules := sim.DefaultRules()
	scale := math.Sqrt(float64(bodies) / 100)
	rules.Sea.Columns, rules.Sea.Rows = int(120*scale), int(30*scale)
	rules.Passengers.Initial, rules.Passengers.Maximum, rules.Passengers.MeanSpeed = bodies, bodies, 2
	world, err := sim.Start(sim.Setup{Rules: rules, Seed: 1})
	require.NoError(b, err)
	for range sim.Ticks(age.Seconds()) {
		sea{world}.Step()
	}
	return sea{world}
}

// stopwatch times one engine in laps of about 100 ms. Engines take their laps in
// turn and the median counts, so that a busy machine slows them all alike.
type stopwatch struct {
	engine benchmarks.Engine
	bodies int
	laps   []float64
}

func (s *stopwatch) lap() {
	start, steps := time.Now(), 0
	for batch := 1 + 10_000/s.bodies; time.Since(start) < 100*time.Millisecond || steps < 8; steps += batch {
		for range batch {
			s.engine.Step()
		}
	}
	s.laps = append(s.laps, float64(time.Since(start))/float64(steps*s.bodies))
}

func (s *stopwatch) nanosPerBodyStep() float64 {
	slices.Sort(s.laps)
	return s.laps[len(s.laps)/2]
}

func race(b *testing.B, watches ...*stopwatch) {
	b.Helper()
	for b.Loop() {
		for range 9 {
			for _, watch := range watches {
				watch.lap()
			}
		}
	}
	b.ReportMetric(0, "ns/op")
}

func BenchmarkAgainstOthers(b *testing.B) {
	for _, bodies := range []int{100, 10_000, 100_000} {
		b.Run(fmt.Sprint(bodies), func(b *testing.B) {
			world, view := newSea(b, bodies, young), new(sim.View)
			world.View(view)
			ours := &stopwatch{engine: world, bodies: bodies}
			bare := &stopwatch{engine: benchmarks.NewBare(view), bodies: bodies}
			if engine, installed := benchmarks.NewChipmunk(view); installed {
				chipmunk := &stopwatch{engine: engine, bodies: bodies}
				race(b, ours, bare, chipmunk)
				b.ReportMetric(chipmunk.nanosPerBodyStep(), "chipmunk-ns/body-step")
				b.ReportMetric(chipmunk.nanosPerBodyStep()/ours.nanosPerBodyStep(), "x-faster")
			} else {
				race(b, ours, bare)
			}
			b.ReportMetric(ours.nanosPerBodyStep(), "our-ns/body-step")
			b.ReportMetric(bare.nanosPerBodyStep(), "bare-ns/body-step")
		})
	}
}

func BenchmarkScaling(b *testing.B) {
	for _, age := range []time.Duration{young, old} {
		b.Run(age.String(), func(b *testing.B) {
			small := &stopwatch{engine: newSea(b, 10_000, age), bodies: 10_000}
			large := &stopwatch{engine: newSea(b, 100_000, age), bodies: 100_000}
			race(b, small, large)
			b.ReportMetric(large.nanosPerBodyStep(), "100k-ns/body-step")
			b.ReportMetric(large.nanosPerBodyStep()/small.nanosPerBodyStep(), "x-cost-100k/10k")
		})
	}
}

func BenchmarkMillion(b *testing.B) {
	const bodies = 1_000_000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	world := newSea(b, bodies, young)
	b.ReportAllocs()
	for b.Loop() {
		world.Step()
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*bodies), "ns/body-step")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/1e6, "MB-ever-allocated")
}
