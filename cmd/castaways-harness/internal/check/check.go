// Package check runs named checks side by side, and prints what each one
// expected, what it measured and its verdict.
package check

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/castaways/castaways/cmd/internal/cli"
)

// Check is an experiment that a seed repeats exactly.
type Check struct {
	Name string // a value of --only
	Jobs int    // how many jobs it hands to Each, for the progress bar
	Run  func(*Trial)
}

// Verdict is the outcome of one comparison.
type Verdict string

// The verdicts. Only Failed fails a run.
const (
	OK     Verdict = "ok"
	Unsure Verdict = "unsure" // too few samples to tell
	Failed Verdict = "FAIL"
)

// VerdictOf returns OK or Failed.
func VerdictOf(passed bool) Verdict {
	if passed {
		return OK
	}
	return Failed
}

// Line is one comparison.
type Line struct {
	Verdict                     Verdict
	Subject, Expected, Measured string
}

// Trial is one run of a check.
type Trial struct {
	Seed  uint64
	Lines []Line
	Flags string // those that repeat the trial, besides --only

	jobDone func()
}

// Try runs the check, and calls jobDone as each of its jobs ends.
func (c Check) Try(seed uint64, jobDone func()) *Trial {
	t := &Trial{Seed: seed, Flags: fmt.Sprint("--seed ", seed), jobDone: jobDone}
	c.Run(t)
	return t
}

// Expect adds a line that passes or fails.
func (t *Trial) Expect(passed bool, subject, expected, measured string) {
	t.Lines = append(t.Lines, Line{VerdictOf(passed), subject, expected, measured})
}

// ExpectNoError adds a failed line if an experiment could not be made, and
// reports whether it could.
func (t *Trial) ExpectNoError(err error) bool {
	if err != nil {
		t.Expect(false, "the experiment", "runs", err.Error())
	}
	return err == nil
}

// Failed reports whether any line failed.
func (t *Trial) Failed() bool {
	return slices.ContainsFunc(t.Lines, func(line Line) bool { return line.Verdict == Failed })
}

// JobSeed returns the seed of a trial's i-th job. Job 0 has the trial's own, so
// that any job can be run again alone.
func (t *Trial) JobSeed(i int) uint64 { return (t.Seed + uint64(i)) & cli.MaxSeed }

// Each runs n jobs on all cores.
func (t *Trial) Each(n int, job func(i int, seed uint64)) {
	inParallel(n, func(i int) {
		job(i, t.JobSeed(i))
		t.jobDone()
	})
}

func inParallel(n int, job func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)); i <= n; i = int(next.Add(1)) {
				job(i - 1)
			}
		})
	}
	workers.Wait()
}
