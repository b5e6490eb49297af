package drones

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
)

func botCommand() *cobra.Command {
	var address, name string
	command := &cobra.Command{
		Use:   "bot",
		Short: "Fly our own drone on a server, logging each action and its reason",
		Long: `Fly our own drone on a server, logging each action and its reason.

It knows only what the protocol tells it. It plays match after match until
Ctrl-C, and connects again whenever the server goes away.`,
		Example: "  castaways-arena drones bot --name Amelia",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			address, err := parseAddress("connect", address)
			if err != nil {
				return err
			}
			cleanName := wire.Clean(name, wire.MaxName)
			if cleanName == "" {
				return cli.Usagef("--name must not be empty")
			}
			ctx, stop := interrupt.Context(command.Context())
			defer stop()
			log := newBacklog(command.OutOrStdout(), maxLogBacklog)
			defer log.abandon()
			notices := newBacklog(command.ErrOrStderr(), maxLogBacklog)
			defer notices.abandon()
			bots.Client{Address: address, Name: cleanName, Log: log, Notices: notices}.Run(ctx)
			return nil
		},
	}
	command.Flags().StringVar(&address, "connect", defaultAddress, "the server's `HOST:PORT`")
	command.Flags().StringVar(&name, "name", "Castaway",
		fmt.Sprintf("the drone's `NAME`, cut to %d ASCII characters", wire.MaxName))
	return command
}
