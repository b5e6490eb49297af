// Castaways-harness tests the simulation from outside, and reports on it.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/balance"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/stats"
	"github.com/castaways/castaways/cmd/internal/cli"
)

func main() {
	root := &cobra.Command{
		Use:   "castaways-harness",
		Short: "Test the sea of Castaways, and measure it",
	}
	root.AddCommand(stats.Command(), balance.Command())
	os.Exit(cli.Run(root))
}
