package check

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/cli"
)

// Suite is the checks of one report.
type Suite struct {
	Name   string // of the command that prints it
	Method string // how to read it, in a few lines
	Flags  string // those that shaped it, besides --seed
	Checks []Check
}

// everyCheck is the value of --only that leaves nothing out.
const everyCheck = "all"

// OnlyFlag adds --only, and returns a function that applies it to a suite.
func OnlyFlag(command *cobra.Command, suite Suite) func(Suite) Suite {
	only, names := everyCheck, []string{everyCheck}
	for _, c := range suite.Checks {
		names = append(names, c.Name)
	}
	cli.ChoiceFlag(command, &only, "only", names, "check to run")
	return func(s Suite) Suite {
		s.Checks = slices.DeleteFunc(slices.Clone(s.Checks), func(c Check) bool { return only != everyCheck && c.Name != only })
		return s
	}
}

// Print runs the suite and writes its report to the command's output. If any
// check fails, the error gives the command that repeats it.
func (s Suite) Print(command *cobra.Command, seed uint64) error {
	jobs := len(s.Checks)
	for _, c := range s.Checks {
		jobs += c.Jobs
	}
	progress := cli.NewProgress(command.ErrOrStderr(), s.Name, jobs)
	trials := make([]*Trial, len(s.Checks))
	inParallel(len(s.Checks), func(i int) {
		trials[i] = s.Checks[i].Try(seed, func() { progress.Add(1) })
		progress.Add(1)
	})
	progress.Close()

	_, err := io.WriteString(command.OutOrStdout(), s.report(seed, trials))
	for i, trial := range trials {
		if name := s.Checks[i].Name; trial.Failed() {
			repeat := fmt.Sprintf("%s %s --only %s %s %s", command.Root().Name(), s.Name, name, trial.Flags, s.Flags)
			err = errors.Join(err, fmt.Errorf("%s failed; repeat it with: %s", name, strings.TrimSpace(repeat)))
		}
	}
	return err
}

func (s Suite) report(seed uint64, trials []*Trial) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s%s, seed %d\n\n%s\n\n", strings.ToUpper(s.Name[:1]), s.Name[1:], seed, s.Method)

	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tcheck\tsubject\texpected\tmeasured")
	count := map[Verdict]int{}
	for i, trial := range trials {
		for _, line := range trial.Lines {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", line.Verdict, s.Checks[i].Name, line.Subject, line.Expected, line.Measured)
			count[line.Verdict]++
		}
	}
	table.Flush()

	fmt.Fprintf(&text, "\n%d ok, ", count[OK])
	if count[Unsure] > 0 {
		fmt.Fprintf(&text, "%d unsure, ", count[Unsure])
	}
	fmt.Fprintf(&text, "%d failed\n", count[Failed])
	return text.String()
}
