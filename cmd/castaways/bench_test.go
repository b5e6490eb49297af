//go:build unix

package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/sim"
)

// The goals, for the pixel style at 120x31 in 24-bit colour.
const (
	goalBytesPerFrame = 5000
	goalKeyToScreen   = 50 * time.Millisecond
)

// startPlaying returns at the countdown of a round.
func startPlaying(b *testing.B, flags ...string) *termtest.Session {
	b.Helper()
	options := termtest.Options{Width: 120, Height: 31, Env: []string{"COLORTERM=truecolor"}}
	s := termtest.Start(b, options, append([]string{"play", "--seed", "7"}, flags...)...)
	s.WaitFor("Seed 7")
	return s
}

// BenchmarkBytesPerFrame has four rivals row the first 90 seconds of each mode, which is a whole gale.
func BenchmarkBytesPerFrame(b *testing.B) {
	rivals := []string{"--p1", "rival8", "--p2", "rival8", "--p3", "rival9", "--p4", "rival10"}
	for b.Loop() {
		sessions := map[sim.Mode]*termtest.Session{}
		for _, mode := range sim.Modes() {
			sessions[mode] = startPlaying(b, append(rivals, "--mode", string(mode))...)
		}
		time.Sleep(92 * time.Second)
		worst := 0.0
		for mode, s := range sessions {
			sent := s.Output()
			s.Send(termtest.CtrlC)
			perFrame := float64(len(sent)) / float64(framesIn(sent))
			b.ReportMetric(perFrame, string(mode)+"-B/frame")
			worst = max(worst, perFrame)
		}
		b.ReportMetric(worst/goalBytesPerFrame, "of-goal")
	}
}

// BenchmarkCPU plays the first 30 seconds of a round between two rivals, start and countdown included.
func BenchmarkCPU(b *testing.B) {
	const sampleTime = 30 * time.Second
	for b.Loop() {
		s := startPlaying(b, "--p1", "normal", "--p2", "normal")
		time.Sleep(sampleTime)
		s.Send(termtest.CtrlC)
		b.ReportMetric(100*s.CPUTime().Seconds()/sampleTime.Seconds(), "%core")
	}
}

// BenchmarkKeyToScreen times a key until an emulator shows the oars move, which
// includes the emulator's own work and its polling.
func BenchmarkKeyToScreen(b *testing.B) {
	const presses = 300
	for b.Loop() {
		s := startPlaying(b, "--reefs", "0")
		s.WaitFor("2:59")
		var delays []time.Duration
		for i := range presses {
			// Slower than a repeat, and out of step with the frames.
			time.Sleep(time.Duration(70+i%34) * time.Millisecond)
			pressed := time.Now()
			s.Send([]string{"w", "s"}[i%2])
			s.WaitUntil("the oars", func(screen string) bool {
				status, _, _ := strings.Cut(screen, "\n")
				return strings.Contains(status, "▲") == (i%2 == 0)
			})
			delays = append(delays, time.Since(pressed))
		}
		s.Send(termtest.CtrlC)
		slices.Sort(delays)
		p99 := delays[presses*99/100]
		b.ReportMetric(1000*delays[presses/2].Seconds(), "median-ms")
		b.ReportMetric(1000*p99.Seconds(), "p99-ms")
		b.ReportMetric(float64(p99)/float64(goalKeyToScreen), "of-goal")
	}
}
