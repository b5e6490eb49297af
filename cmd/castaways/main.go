// Castaways is a rescue game for two players at one keyboard.
package main

import (
	"os"

	"github.com/castaways/castaways/cmd/castaways/internal/config"
	"github.com/castaways/castaways/cmd/castaways/internal/menu"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/scores"
	"github.com/castaways/castaways/cmd/castaways/internal/snapshot"
	"github.com/castaways/castaways/cmd/castaways/internal/watch"
	"github.com/castaways/castaways/cmd/internal/cli"
)

func main() {
	root := menu.Command()
	root.AddCommand(play.Command(), snapshot.Command(), watch.Command(), scores.Command(), config.Command())
	os.Exit(cli.Run(root))
}
