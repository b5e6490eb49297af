// Castaways-harness tests the simulation from outside, and reports on it.
package main

import (
	"os"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/commands"
	"github.com/castaways/castaways/cmd/internal/cli"
)

func main() { os.Exit(cli.Run(commands.Root())) }
