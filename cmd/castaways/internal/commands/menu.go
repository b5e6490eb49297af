package commands

import (
	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/menu"
	"github.com/castaways/castaways/cmd/internal/sea/config"
)

// menuCommand returns `castaways` itself.
func menuCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "castaways",
		Short: "A liner has sunk: rescue more castaways than your friends",
		Long: `A liner has sunk: rescue more castaways than your friends.

Without a command, castaways opens its menu.`,
		Example: `  castaways
  castaways play --mode gale --p2 rival1
  castaways snapshot --frames 3`,
	}
	flags := config.ForConfig(command)
	command.RunE = func(*cobra.Command, []string) error {
		settings, err := flags.Load()
		if err != nil {
			return err
		}
		s := a.newSession()
		return show(command, s, menu.New(s, menu.Options{Rules: settings.Rules, Invite: inviter(s)}))
	}
	return command
}
