package commands

import (
	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/balance"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/sim"
)

func balanceCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "balance",
		Short: "Play bots against bots: the ladder, the seats, the shape of a round",
		Long: `Play bots against bots: the ladder, the seats, the shape of a round.

Each mode has pairings of its own; those named under --only are calm's.`,
		Example: `  castaways-harness balance
  castaways-harness balance --only normal-normal --rounds 10000
  castaways-harness balance --mode gale --rounds 1000
  castaways-harness balance --rate 0.5 --only hard-hard`,
		Args: cobra.NoArgs,
	}
	sea := config.ForHeadless(command)
	sea.AddDuration()
	rounds := 200
	cli.IntFlag(command, &rounds, "rounds", 2, 1_000_000, "rounds of each pairing")
	flags := addSuiteFlags(command, balance.Suite(sim.Setup{}, rounds))

	command.RunE = flags.run(func() error {
		settings, err := sea.Load()
		if err != nil {
			return err
		}
		setup, err := settings.Setup(2)
		if err != nil {
			return err
		}
		suite := balance.Suite(setup, rounds)
		suite.Flags = flags.givenFlags("only")
		return flags.runSuite(suite, settings.Seed)
	})
	return command
}
