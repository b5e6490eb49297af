package commands

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/sea/config"
)

func configCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "config",
		Short: "Print the rules in force, as a file to edit",
		Long: `Print every constant of the game as commented TOML that loads again.

The game reads rules.toml in the folder that --path prints, and never writes it.
Commands without a screen read only the file that their --config names.`,
		Example: `  castaways config > calm.toml
  castaways play --config calm.toml
  castaways config --set gale.sprint_recharge=2 > brisk.toml
  castaways config --path`,
		Args: cobra.NoArgs,
	}
	flags := config.ForConfig(command)
	flags.AddSet()
	path := command.Flags().Bool("path", false, "print the folder of your rules and preferences instead")
	command.RunE = func(*cobra.Command, []string) error {
		if *path {
			_, err := fmt.Fprintln(command.OutOrStdout(), config.Dir())
			return err
		}
		settings, err := flags.Load()
		if err != nil {
			return err
		}
		_, err = fmt.Fprint(command.OutOrStdout(), config.RulesFile(settings.Rules))
		return err
	}
	return command
}
