// Package commands is the arena's command line.
package commands

import (
	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
)

// Catalog is the games that the commands offer.
type Catalog struct {
	Refereed []referee.Referee
	Others   []game.Title // these have only kits and replays here
}

// Root returns the program's command, with those that all games share.
func Root(Catalog) *cobra.Command {
	return &cobra.Command{
		Use:   "castaways-arena",
		Short: "Matches and championships between programmed players",
	}
}
