//go:build unix

package main

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/sim"
)

// The goals, for the pixel style at 120x31 in 24-bit colour.
const (
	goalBytesPerFrame  = 5000
	goalShareOfRelease = 0.7
	goalKeyToScreen    = 50 * time.Millisecond
)

// startPlaying returns at the countdown of a round in this program, or in another that is named.
func startPlaying(b *testing.B, program string, flags ...string) *termtest.Session {
	b.Helper()
	options := termtest.Options{Width: 120, Height: 31, Env: []string{"COLORTERM=truecolor"}, Program: program}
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
			sessions[mode] = startPlaying(b, "", append(rivals, "--mode", string(mode))...)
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

// BenchmarkCPU plays the first 30 seconds of a round between two bots, start and
// countdown included. If CASTAWAYS_RELEASE names an older program, that plays the same at the same time.
func BenchmarkCPU(b *testing.B) {
	const sampleTime = 30 * time.Second
	programs := []string{""}
	if release := os.Getenv("CASTAWAYS_RELEASE"); release != "" {
		programs = append(programs, release)
	}
	for b.Loop() {
		var sessions []*termtest.Session
		for _, program := range programs {
			sessions = append(sessions, startPlaying(b, program, "--p1", "normal", "--p2", "normal"))
		}
		time.Sleep(sampleTime)
		var shares []float64
		for _, s := range sessions {
			s.Send(termtest.CtrlC)
			shares = append(shares, s.CPUTime().Seconds()/sampleTime.Seconds())
		}
		b.ReportMetric(100*shares[0], "%core")
		if len(shares) > 1 {
			b.ReportMetric(100*shares[1], "release-%core")
			b.ReportMetric(shares[0]/shares[1], "of-release")
			b.ReportMetric(shares[0]/shares[1]/goalShareOfRelease, "of-goal")
		}
	}
}

// BenchmarkKeyToScreen times a key until an emulator shows the oars move, which
// includes the emulator's own work and its polling.
func BenchmarkKeyToScreen(b *testing.B) {
	const presses = 300
	for b.Loop() {
		s := startPlaying(b, "", "--reefs", "0")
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
