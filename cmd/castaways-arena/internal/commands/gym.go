package commands

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/rescue/gym"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/sim/bots"
)

func gymCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "gym",
		Short: "Serve rescue seas to a learning program, over a binary pipe",
		Long: `Serve rescue seas to a learning program, on standard input and output.
castaways_env.py starts this by itself. To get that file, and a program that
learns with it:

  castaways-arena kit rescue gym mine`,
		Args: cobra.NoArgs,
	}
	const nobody bots.Level = "none"
	options := gym.Config{Seas: 1, TicksPerStep: 6, Rival: bots.Easy}
	sea := config.ForHeadless(command)
	sea.AddDuration()
	command.Flags().Lookup("seed").Hidden = true // each episode brings its own
	cli.IntFlag(command, &options.Seas, "seas", 1, gym.MaxSeas, "seas to step together")
	cli.IntFlag(command, &options.TicksPerStep, "ticks-per-step", 1, gym.MaxTicksPerStep,
		"ticks that an action is held")
	rivals := slices.Concat([]bots.Level{nobody}, bots.Levels(), bots.Ladder())
	cli.ChoiceFlag(command, &options.Rival, "rival", rivals, "who rows the other boat")

	command.RunE = func(*cobra.Command, []string) error {
		settings, err := sea.Load()
		if err != nil {
			return err
		}
		boats := 2
		if options.Rival == nobody {
			options.Rival, boats = "", 1
		}
		if options.Setup, err = settings.Setup(boats); err != nil {
			return err
		}
		if options.Seas*options.Setup.Rules.Passengers.Maximum > gym.MaxPassengers {
			return cli.Usagef("--seas times passengers.maximum must be at most %d", gym.MaxPassengers)
		}
		if cli.IsTerminal(command.OutOrStdout()) {
			return cli.Usagef("gym talks to programs; see 'castaways-arena gym --help'")
		}
		return gym.Serve(&options, command.InOrStdin(), command.OutOrStdout())
	}
	return command
}
