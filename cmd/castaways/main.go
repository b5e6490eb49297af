// Castaways is a rescue game for two players at one keyboard.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/config"
	"github.com/castaways/castaways/cmd/castaways/internal/snapshot"
	"github.com/castaways/castaways/cmd/castaways/internal/watch"
	"github.com/castaways/castaways/cmd/internal/cli"
)

func main() {
	root := &cobra.Command{
		Use:   "castaways",
		Short: "Two boats, one keyboard: rescue more castaways than your rival",
	}
	root.AddCommand(
		config.Command(),
		snapshot.Command(),
		watch.Command(),
	)
	os.Exit(cli.Run(root))
}
