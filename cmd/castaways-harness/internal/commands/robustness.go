package commands

import (
	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/robustness"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
	"github.com/castaways/castaways/cmd/internal/sea/config"
)

// mostSeas bounds the swarm, and the rounds.
const mostSeas = 10_000_000

func robustnessCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "robustness",
		Short: "Run extreme seas, awkward meetings, random settings, and every mode and chart",
		Long: `Run extreme seas, awkward meetings, a swarm of random settings, and rounds of
every mode and chart with one to four boats, and check at every tick that nothing
impossible has happened. --mode or --chart keeps the rounds to that one.`,
		Example: `  castaways-harness robustness
  castaways-harness robustness --only swarm --seeds 10000
  castaways-harness robustness --only rounds --rounds 100000 --shard 1/4`,
		Args: cobra.NoArgs,
	}
	var seed uint64
	plan := robustness.DefaultPlan()
	cli.SeedFlag(command, &seed)
	cli.IntFlag(command, &plan.Seeds, "seeds", 1, mostSeas, "seas in the swarm")
	cli.IntFlag(command, &plan.Rounds, "rounds", 1, mostSeas, "rounds of the modes and charts")
	command.Flags().TextVar(&plan.Shard, "shard", jobs.Whole(),
		"play only part `K/N` of the swarm and the rounds; the seed is then 0 unless given")
	sea, flags := config.ForMode(command), addSuiteFlags(command, robustness.Suite(plan))

	command.RunE = flags.run(func() error {
		given := command.Flags().Changed
		if given("shard") && !given("seed") {
			seed = 0 // shards must agree on the seed, and their clocks would not
		}
		if leavesNothing(plan, flags.onlyName()) {
			return cli.Usagef("--shard %v has nothing to play, as there are more shards than seas", plan.Shard)
		}
		settings, err := sea.Load()
		if err != nil {
			return err
		}
		if settings.Chart != nil {
			plan.Games = []robustness.Game{robustness.ChartGame(settings.Chart.Name, settings.Plan)}
		} else if given("mode") {
			plan.Games = robustness.ModeGames(settings.Mode)
		}
		suite := robustness.Suite(plan)
		suite.Flags = flags.givenFlags("only", "seeds", "rounds", "shard")
		return flags.runSuite(suite, seed)
	})
	return command
}

// leavesNothing reports whether a shard has no share of the only check that is to run.
func leavesNothing(plan robustness.Plan, only string) bool {
	_, seas := plan.Shard.Range(plan.Seeds)
	_, rounds := plan.Shard.Range(plan.Rounds)
	return only == "swarm" && seas == 0 || only == "rounds" && rounds == 0
}
