// Castaways-harness tests the simulation from outside, and reports on it.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/balance"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/correctness"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/robustness"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/stats"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/sim"
)

func main() {
	var seed uint64
	root := &cobra.Command{
		Use:   "castaways-harness",
		Short: "Test the sea of Castaways, and measure it",
		Long: `Test the sea of Castaways, and measure it. Without a command, print the
robustness, correctness and stats reports. If a check fails, exit with 1 and
print the command that repeats it.`,
		Example: `  castaways-harness
  castaways-harness --seed 7`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return printReports(command, seed) },
	}
	cli.SeedFlag(root, &seed)
	root.AddCommand(robustness.Command(), correctness.Command(), stats.Command(), balance.Command())
	os.Exit(cli.Run(root))
}

func printReports(command *cobra.Command, seed uint64) (failures error) {
	for _, suite := range []check.Suite{robustness.Suite(robustness.DefaultSeeds), correctness.Suite()} {
		failures = errors.Join(failures, suite.Print(command, seed))
		fmt.Fprintln(command.OutOrStdout())
	}
	return errors.Join(failures, stats.Print(command, sim.DefaultRules(), seed, stats.DefaultDuration, cli.Text))
}
