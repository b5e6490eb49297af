package check

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// Suite is the checks of one command.
type Suite struct {
	Name   string // of the command
	Method string // how to read it, in a few plain sentences
	Flags  string // the flags that shaped it, besides --seed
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

	figures []report.Figure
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

// Section puts a result in words. If verbose, each line shows its Numbers too.
func (r Result) Section(verbose bool) report.Section {
	headings := []string{"", "check", "subject", "expected", "measured"}
	if verbose {
		headings = append(headings, "numbers")
	}
	parts := []report.Part{{Text: r.method}}
	for i, o := range r.Checks {
		if i == 0 || o.About != r.Checks[i-1].About {
			parts = append(parts, report.Part{Text: o.About, Table: report.Table{Headings: headings}})
		}
		group := &parts[len(parts)-1]
		group.Figures = append(group.Figures, o.figures...)
		for _, line := range o.Lines {
			cells := []string{string(line.Verdict), o.Name, line.Subject, line.Expected, line.Measured, line.numbers()}
			group.Table.Add(cells[:len(headings)]...)
		}
	}
	for _, o := range r.Checks {
		if o.Repeat != "" {
			parts = append(parts, report.Part{Table: report.Table{
				Headings: []string{"to repeat the failure of " + o.Name}, Rows: [][]string{{o.Repeat}},
			}})
		}
	}
	return report.Section{
		Title: fmt.Sprintf("%s%s, seed %d", strings.ToUpper(r.Name[:1]), r.Name[1:], r.Seed),
		Parts: append(parts, report.Part{Text: r.tally()}),
	}
}

func (line Line) numbers() string {
	var named []string
	for _, name := range slices.Sorted(maps.Keys(line.Numbers)) {
		named = append(named, fmt.Sprintf("%s=%.7g", name, line.Numbers[name]))
	}
	return strings.Join(named, " ")
}

func (c Count) tally() string {
	if c.Unsure > 0 {
		return fmt.Sprintf("%d ok, %d unsure, %d failed", c.OK, c.Unsure, c.Failed)
	}
	return fmt.Sprintf("%d ok, %d failed", c.OK, c.Failed)
}

// Conclusion sums up a report that has these lines in it.
func (c Count) Conclusion() *report.Conclusion {
	all := c.OK + c.Unsure + c.Failed
	switch c.Worst() {
	case Failed:
		return &report.Conclusion{Word: "FAIL", Reason: fmt.Sprintf("%d of %d comparisons went wrong.", c.Failed, all)}
	case Unsure:
		reason := fmt.Sprintf("Nothing went wrong, but more rounds must settle %d of %d comparisons.", c.Unsure, all)
		return &report.Conclusion{Word: "UNSURE", Reason: reason}
	default:
		reason := fmt.Sprintf("%d of %d comparisons came out as expected.", all, all)
		return &report.Conclusion{Word: "PASS", Reason: reason}
	}
}
