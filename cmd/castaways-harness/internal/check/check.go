// Package check runs named checks side by side, and reports what each one
// expected, what it measured and its verdict.
package check

import (
	"fmt"
	"iter"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// Check is an experiment that a seed repeats exactly.
type Check struct {
	Name  string // a value of --only
	About string // what it shows, in plain words; neighbours that say the same share a table
	Jobs  int    // how many jobs it hands to Each or InOrder, for the progress bar
	Run   func(*Trial)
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
	Verdict  Verdict `json:"verdict"`
	Subject  string  `json:"subject"`
	Expected string  `json:"expected"`
	Measured string  `json:"measured"`

	// Numbers are what Expected and Measured were written from, for JSON and --verbose.
	Numbers map[string]float64 `json:"numbers,omitempty"`
}

// Trial is one run of a check.
type Trial struct {
	Seed    uint64
	Lines   []Line
	Figures []report.Figure
	Flags   string // the flags that repeat the trial, besides --only

	jobDone func()
}

// Try runs the check, and calls jobDone, from any goroutine, as each of its jobs ends.
func (c Check) Try(seed uint64, jobDone func()) *Trial {
	t := &Trial{Seed: seed, Flags: fmt.Sprint("--seed ", seed), jobDone: jobDone}
	c.Run(t)
	return t
}

// Expect adds a line that passes or fails.
func (t *Trial) Expect(passed bool, subject, expected, measured string) {
	t.Lines = append(t.Lines,
		Line{Verdict: VerdictOf(passed), Subject: subject, Expected: expected, Measured: measured})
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
func (t *Trial) Failed() bool { return count(t.Lines).Failed > 0 }

// jobSeed returns the seed of a trial's i-th job. Job 0 has the trial's own, so
// that any job can be run again alone.
func (t *Trial) jobSeed(i int) uint64 { return (t.Seed + uint64(i)) & cli.MaxSeed }

// Each runs n jobs on all cores. It fails the trial at the first error, and reports whether there was none.
func (t *Trial) Each(n int, job func(i int, seed uint64) error) bool {
	for _, err := range jobs.InOrder(n, func(i int) (int, error) { return i, job(i, t.jobSeed(i)) }) {
		t.jobDone()
		if !t.ExpectNoError(err) {
			return false
		}
	}
	return true
}

// InOrder runs n of a trial's jobs on all cores, from the first one on, and
// yields what each returns. Its memory does not grow with n.
func InOrder[T any](t *Trial, first, n int, job func(seed uint64) (T, error)) iter.Seq2[T, error] {
	return jobs.InOrder(n, func(i int) (T, error) {
		defer t.jobDone()
		return job(t.jobSeed(first + i))
	})
}
