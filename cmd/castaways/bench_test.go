//go:build unix

package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/castaways/castaways/cmd/internal/terminal/termtest"
)

// The goals, for the pixel style at 120x30 in 24-bit colour.
const (
	goalBytesPerFrame = 5000
	goalCoreShare     = 0.10
	goalKeyToScreen   = 50 * time.Millisecond
)

const sampleTime = 10 * time.Second

// startPlaying returns once a round on the default sea has begun.
func startPlaying(b *testing.B, flags ...string) *termtest.Session {
	b.Helper()
	s := termtest.Start(b, termtest.Options{Env: []string{"COLORTERM=truecolor"}}, append([]string{"play", "--seed", "7"}, flags...)...)
	waitForSeconds(s, 1)
	return s
}

func startBots(b *testing.B) *termtest.Session {
	b.Helper()
	return startPlaying(b, "--p1", "normal", "--p2", "normal")
}

func BenchmarkBytesPerFrame(b *testing.B) {
	for b.Loop() {
		s := startBots(b)
		before := len(s.Output())
		time.Sleep(sampleTime)
		sent := s.Output()[before:]
		s.Send(termtest.CtrlC)
		perFrame := float64(len(sent)) / float64(framesIn(sent))
		b.ReportMetric(perFrame, "B/frame")
		b.ReportMetric(float64(framesIn(sent))/sampleTime.Seconds(), "frames/s")
		b.ReportMetric(perFrame/goalBytesPerFrame, "of-goal")
	}
}

// BenchmarkCPU takes from a run's processor time that of a run which quits
// where the sample would begin.
func BenchmarkCPU(b *testing.B) {
	for _, state := range []struct{ name, keys string }{{"playing", ""}, {"paused", "p"}} {
		b.Run(state.name, func(b *testing.B) {
			used := func(wait time.Duration) time.Duration {
				s := startBots(b)
				s.Send(state.keys)
				time.Sleep(wait)
				s.Send(termtest.CtrlC)
				return s.CPUTime()
			}
			for b.Loop() {
				share := max(used(sampleTime)-used(0), 0).Seconds() / sampleTime.Seconds()
				b.ReportMetric(100*share, "%core")
				b.ReportMetric(share/goalCoreShare, "of-goal")
			}
		})
	}
}

// BenchmarkKeyToScreen times a key until an emulator shows the oars move, which
// includes the emulator's own work and its polling.
func BenchmarkKeyToScreen(b *testing.B) {
	const presses = 300
	for b.Loop() {
		s := startPlaying(b, "--reefs", "0")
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
