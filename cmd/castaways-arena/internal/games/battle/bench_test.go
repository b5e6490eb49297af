package battle

import (
	"io"
	"runtime"
	"testing"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
)

// BenchmarkSolve reports what a state costs with two enemies against what it
// costs with one (the goal is at most 3), and the memory taken from the system
// (at most 1000 MB). Run it alone, as that figure is the whole process's.
func BenchmarkSolve(b *testing.B) {
	benchmarkSearch(b,
		func(against foes) int { return solve(against, rules.Orders(against.Enemies), io.Discard).States })
}

// BenchmarkCheck reports the same for the search of every reachable state.
func BenchmarkCheck(b *testing.B) {
	benchmarkSearch(b, func(against foes) int {
		return check(against, freely, rules.Orders(against.Enemies), io.Discard).States
	})
}

func benchmarkSearch(b *testing.B, search func(foes) (states int)) {
	b.Helper()
	const smallRepeats = 100 // so that both searches feel the same noise
	var small, large cost
	for b.Loop() {
		for range smallRepeats {
			small.add(search, 1)
		}
		large.add(search, 2)
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(small.perState(), "ns/state-one")
	b.ReportMetric(large.perState(), "ns/state-two")
	b.ReportMetric(large.perState()/small.perState(), "two/one")
	b.ReportMetric(large.time.Seconds()/float64(b.N), "s/two-enemies")
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}

type cost struct {
	time   time.Duration
	states int
}

func (c *cost) add(search func(foes) int, enemies int) {
	began := time.Now()
	c.states += search(foes{enemies, int(rules.EnemyHP)})
	c.time += time.Since(began)
}

func (c *cost) perState() float64 { return float64(c.time) / float64(c.states) }
