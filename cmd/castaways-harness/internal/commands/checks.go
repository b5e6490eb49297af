package commands

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/correctness"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// everyCheck is the value of --only that leaves nothing out.
const everyCheck = "all"

// suiteFlags are the flags of a command that runs a suite.
type suiteFlags struct {
	*output
	only string
}

// addSuiteFlags takes the usual suite, whose checks the help lists.
func addSuiteFlags(command *cobra.Command, usual check.Suite) *suiteFlags {
	f := &suiteFlags{output: addOutputFlags(command, cli.Text, cli.JSON)}
	f.addVerbose()
	names := checkNames(usual)
	command.Flags().StringVar(&f.only, "only", everyCheck, "`NAME` of the check to run: "+strings.Join(names, ", "))
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc("only", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return f
}

func checkNames(suite check.Suite) []string {
	names := []string{everyCheck}
	for _, c := range suite.Checks {
		names = append(names, c.Name)
	}
	return names
}

func (f *suiteFlags) onlyName() string { return strings.ToLower(strings.TrimSpace(f.only)) }

// runSuite reports on a suite. If a check fails, the error gives the command that repeats it.
func (f *suiteFlags) runSuite(suite check.Suite, seed uint64) error {
	only := f.onlyName()
	if names := checkNames(suite); !slices.Contains(names, only) {
		return cli.Usagef("--only must be one of %s, not %q", strings.Join(names, ", "), f.only)
	}
	if only != everyCheck {
		suite.Checks = slices.DeleteFunc(suite.Checks, func(c check.Check) bool { return c.Name != only })
	}

	result := suite.Run(seed, f.command.ErrOrStderr())
	err := f.write(seed, result, func() report.Report {
		return report.Report{Verdict: result.Overall(), Sections: []report.Section{result.Section(f.verbose)}}
	})
	return errors.Join(err, result.Err())
}

func correctnessCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "correctness",
		Short: "Compare collisions, the chain and a gas with their closed forms",
		Example: `  castaways-harness correctness
  castaways-harness correctness --only chain --seed 7 --verbose`,
		Args: cobra.NoArgs,
	}
	var seed uint64
	cli.SeedFlag(command, &seed)
	flags := addSuiteFlags(command, correctness.Suite())
	command.RunE = flags.run(func() error { return flags.runSuite(correctness.Suite(), seed) })
	return command
}
