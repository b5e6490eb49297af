// Package commands is the harness's command line.
package commands

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/correctness"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/robustness"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/stats"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// everything is the JSON of the bare command.
type everything struct {
	Seed        uint64             `json:"seed"`
	Verdict     check.Verdict      `json:"verdict"`
	Robustness  check.Result       `json:"robustness"`
	Correctness check.Result       `json:"correctness"`
	Stats       *stats.Measurement `json:"stats"`
}

// Root returns `castaways-harness` with all its commands.
func Root() *cobra.Command {
	root := &cobra.Command{
		Use:   "castaways-harness",
		Short: "Test the sea of Castaways, and measure it",
		Long: `Test the sea of Castaways, and measure it. Without a command, print the
robustness, correctness and stats reports, and one verdict. If a check fails,
exit with 1 and print the command that repeats it.

The sea flags shape the sea that stats measures. The checks bring their own.`,
		Example: `  castaways-harness
  castaways-harness --seed 7 --speed 5 --report report.html`,
		Args: cobra.NoArgs,
	}
	sea, out := addSeaFlags(root), addOutputFlags(root, cli.Text, cli.JSON)
	out.addVerbose()
	root.RunE = out.run(func() error {
		measured, err := sea.measure()
		if err != nil {
			return err
		}
		return printEverything(out, measured)
	})
	root.SetFlagErrorFunc(pointToOwners)
	root.AddCommand(robustnessCommand(), correctnessCommand(), statsCommand(), balanceCommand())
	return root
}

func printEverything(out *output, measured *stats.Measurement) error {
	seed, progress := measured.Seed, out.command.ErrOrStderr()
	robust := robustness.Suite(robustness.DefaultPlan()).Run(seed, progress)
	correct := correctness.Suite().Run(seed, progress)
	count := robust.Plus(correct.Count)
	err := out.write(seed, everything{seed, count.Worst(), robust, correct, measured}, func() report.Report {
		return report.Report{
			Conclusion: count.Conclusion(),
			Sections:   []report.Section{robust.Section(out.verbose), correct.Section(out.verbose), measured.Section()},
		}
	})
	return errors.Join(err, robust.Err(), correct.Err())
}

// pointToOwners adds to the error of an unknown flag which commands do take it.
func pointToOwners(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var owners []string
	for _, other := range command.Root().Commands() {
		if other.Flags().Lookup(unknown.GetSpecifiedName()) != nil {
			owners = append(owners, "'"+other.CommandPath()+"'")
		}
	}
	if len(owners) == 0 {
		return err
	}
	return fmt.Errorf("%w; it belongs to %s", err, strings.Join(owners, " and "))
}
