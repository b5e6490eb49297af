//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// sweepCost returns the time that the real program takes over a sweep, and its peak resident memory.
func sweepCost(b *testing.B, flags ...string) (time.Duration, float64) {
	b.Helper()
	args := append([]string{"stats", "--seed=1", "--sweep=passengers.speed=1,2,3,4", "--format=csv"}, flags...)
	command, start := exec.CommandContext(b.Context(), "castaways-harness", args...), time.Now()
	require.NoError(b, command.Run())
	return time.Since(start), float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
}

func BenchmarkSweepCores(b *testing.B) {
	var elapsed [3]time.Duration // by jobs
	for b.Loop() {
		for _, jobs := range []int{1, 2, 2, 1} {
			took, _ := sweepCost(b, "--seeds=25", fmt.Sprint("--jobs=", jobs))
			elapsed[jobs] += took
		}
	}
	b.ReportMetric(float64(elapsed[1])/float64(elapsed[2]), "x-faster-on-two")
}

func BenchmarkSweepMemory(b *testing.B) {
	for b.Loop() {
		_, few := sweepCost(b, "--duration=1s", "--seeds=250")
		_, many := sweepCost(b, "--duration=1s", "--seeds=10000")
		b.ReportMetric(many/few, "x-memory-40k/1k-runs")
	}
}
