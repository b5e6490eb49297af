// Castaways is a rescue game for friends at one keyboard, or at several.
package main

import (
	"os"

	"github.com/castaways/castaways/cmd/castaways/internal/commands"
	"github.com/castaways/castaways/cmd/internal/cli"
)

func main() { os.Exit(cli.Run(commands.Root())) }
