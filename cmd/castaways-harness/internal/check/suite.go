package check

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"runtime"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/figure"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// Suite is the checks of one command.
type Suite struct {
	Name   string // of the command
	Method string // how to read it, in a few plain sentences
	Flags  string // those that shaped it, besides --seed
	Checks []Check
}

// Result is what a suite found.
type Result struct {
	Name    string  `json:"name"`
	Seed    uint64  `json:"seed"`
	Verdict Verdict `json:"verdict"`
	Count
	Checks []Outcome `json:"checks"`

	method string
}

// Outcome is what one check found.
type Outcome struct {
	Name    string  `json:"name"`
	About   string  `json:"about"`
	Verdict Verdict `json:"verdict"`
	Lines   []Line  `json:"lines"`
	Repeat  string  `json:"repeat,omitempty"` // the command, if it failed

	figures []figure.Figure
}

// Count is how many lines had each verdict.
type Count struct {
	OK     int `json:"ok"`
	Unsure int `json:"unsure"`
	Failed int `json:"failed"`
}

func count(lines []Line) Count {
	verdicts := map[Verdict]int{}
	for _, line := range lines {
		verdicts[line.Verdict]++
	}
	return Count{verdicts[OK], verdicts[Unsure], verdicts[Failed]}
}

// Plus returns the sum of two counts.
func (c Count) Plus(d Count) Count {
	return Count{c.OK + d.OK, c.Unsure + d.Unsure, c.Failed + d.Failed}
}

// Worst returns the worst verdict that was counted.
func (c Count) Worst() Verdict {
	switch {
	case c.Failed > 0:
		return Failed
	case c.Unsure > 0:
		return Unsure
	default:
		return OK
	}
}

// Run tries every check, with a progress bar if progress is a terminal.
func (s Suite) Run(seed uint64, progress io.Writer) Result {
	total := len(s.Checks)
	for _, c := range s.Checks {
		total += c.Jobs
	}
	bar := cli.NewProgress(progress, s.Name, total)
	defer bar.Close()
	jobDone := func() { bar.Add(1) }

	result := Result{Name: s.Name, Seed: seed, method: s.Method}
	try := func(i int) (Outcome, error) {
		defer jobDone()
		return s.outcome(s.Checks[i], s.Checks[i].Try(seed, jobDone)), nil
	}
	result.Checks, _ = jobs.Collect(runtime.GOMAXPROCS(0), len(s.Checks), try) // a failure is an outcome too
	for _, outcome := range result.Checks {
		result.Count = result.Plus(count(outcome.Lines))
	}
	result.Verdict = result.Worst()
	return result
}

func (s Suite) outcome(c Check, trial *Trial) Outcome {
	o := Outcome{
		Name: c.Name, About: c.About, Verdict: count(trial.Lines).Worst(), Lines: trial.Lines, figures: trial.Figures,
	}
	if trial.Failed() {
		flags := strings.TrimSpace(trial.Flags + " " + s.Flags)
		o.Repeat = fmt.Sprintf("castaways-harness %s --only %s %s", s.Name, c.Name, flags)
	}
	for _, line := range o.Lines {
		// JSON has no way to write these, and the line's words still show them.
		maps.DeleteFunc(line.Numbers, func(_ string, x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	}
	return o
}

// Err names each check that failed, with the command that repeats it.
func (r Result) Err() error {
	var failures []error
	for _, o := range r.Checks {
		if o.Verdict == Failed {
			failures = append(failures, fmt.Errorf("%s failed; repeat it with: %s", o.Name, o.Repeat))
		}
	}
	return errors.Join(failures...)
}
