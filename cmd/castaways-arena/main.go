// Castaways-arena referees matches and championships between programmed players.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/commands"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/rescue"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/tanks"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
)

func main() { os.Exit(cli.Run(arena())) }

func arena() *cobra.Command {
	root := commands.Root(catalog())
	root.AddCommand(drones.Command(), battle.Command())
	return root
}

func catalog() commands.Catalog {
	return commands.Catalog{
		Refereed: []referee.Referee{referee.For(rescue.Game()), referee.For(race.Game()), referee.For(tanks.Game())},
		Others:   []game.Game{drones.Game()},
	}
}
