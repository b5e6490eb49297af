package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
)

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

// Overall is the last word of a report with these lines in it.
func (c Count) Overall() *report.Verdict {
	all := c.OK + c.Unsure + c.Failed
	switch c.Worst() {
	case Failed:
		return &report.Verdict{Word: "FAIL", Reason: fmt.Sprintf("%d of %d comparisons went wrong.", c.Failed, all)}
	case Unsure:
		reason := fmt.Sprintf("Nothing went wrong, but more rounds must settle %d of %d comparisons.", c.Unsure, all)
		return &report.Verdict{Word: "UNSURE", Reason: reason}
	default:
		reason := fmt.Sprintf("%d of %d comparisons came out as expected.", all, all)
		return &report.Verdict{Word: "PASS", Reason: reason}
	}
}
