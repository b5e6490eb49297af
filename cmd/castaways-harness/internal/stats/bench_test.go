package stats

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/castaways/castaways/sim"
)

// BenchmarkAgainstBareSea measures and steps twin seas in turn. The median counts, so a busy machine slows both alike.
func BenchmarkAgainstBareSea(b *testing.B) {
	for _, bodies := range []int{100, 10_000, 100_000} {
		b.Run(fmt.Sprint(bodies), func(b *testing.B) {
			rules, scale := sim.DefaultRules(), math.Sqrt(float64(bodies)/100)
			rules.Sea.Columns, rules.Sea.Rows = int(120*scale), int(30*scale)
			rules.Passengers.Initial, rules.Passengers.Maximum = bodies, bodies
			measured, bare, seconds := newSea(b, rules), newSea(b, rules), max(10_000/bodies, 5)

			var ratios []float64
			for b.Loop() {
				for range 15 {
					start := time.Now()
					Measure(measured, seconds, func() {})
					middle := time.Now()
					for range seconds * sim.TicksPerSecond {
						bare.Step(sim.Commands{})
					}
					ratios = append(ratios, float64(middle.Sub(start))/float64(time.Since(middle)))
				}
			}
			slices.Sort(ratios)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ratios[len(ratios)/2], "x-bare-sea")
		})
	}
}
