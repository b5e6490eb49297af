package commands

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/cmd/internal/terminal"
)

func replayCommand(catalog Catalog) *cobra.Command {
	return &cobra.Command{
		Use:   "replay FILE",
		Short: "Watch a recorded match",
		Long:  "Watch a match of any game, kept by --record or in a league's matches folder.",
		Example: `  castaways-arena match race easy hard --record race.replay
  castaways-arena replay race.replay`,
		Args: arguments(1, 1),
		RunE: func(command *cobra.Command, args []string) error {
			header, err := recording.ReadHeader(args[0])
			if err != nil {
				return err
			}
			title, err := catalog.title(header.Game)
			if err != nil {
				return fmt.Errorf("%s is a recording of %.40q, a game that this release does not have", args[0], header.Game)
			}
			err = title.Watch(command.Context(), args[0])
			if errors.Is(err, terminal.ErrNoTerminal) {
				return fmt.Errorf("%w; run replay in a terminal window, and not in a pipe", err)
			}
			return err
		},
	}
}
