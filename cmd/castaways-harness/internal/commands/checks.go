package commands

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/correctness"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/robustness"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/console"
	"github.com/castaways/castaways/cmd/internal/seaflags"
	"github.com/castaways/castaways/cmd/internal/shard"
)

// everyCheck is the value of --only that leaves nothing out.
const everyCheck = "all"

// mostSeas bounds the swarm, and the rounds.
const mostSeas = 10_000_000

// suiteFlags are the flags of a command that runs a suite.
type suiteFlags struct {
	*output
	only string
}

// addSuiteFlags takes the usual suite, whose checks the help lists.
func addSuiteFlags(command *cobra.Command, usual check.Suite) *suiteFlags {
	f := &suiteFlags{output: addOutputFlags(command, console.Text, console.JSON)}
	f.addVerbose()
	names := checkNames(usual)
	command.Flags().StringVar(&f.only, "only", everyCheck, "`NAME` of the check to run: "+strings.Join(names, ", "))
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc("only", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	return f
}

func checkNames(suite check.Suite) []string {
	names := []string{everyCheck}
	for _, c := range suite.Checks {
		names = append(names, c.Name)
	}
	return names
}

func (f *suiteFlags) onlyName() string { return strings.ToLower(strings.TrimSpace(f.only)) }

// runSuite reports on a suite. If a check fails, the error gives the command that repeats it.
func (f *suiteFlags) runSuite(suite check.Suite, seed uint64) error {
	only := f.onlyName()
	if names := checkNames(suite); !slices.Contains(names, only) {
		return console.Usagef("--only must be one of %s, not %q", strings.Join(names, ", "), f.only)
	}
	if only != everyCheck {
		suite.Checks = slices.DeleteFunc(suite.Checks, func(c check.Check) bool { return c.Name != only })
	}

	result := suite.Run(seed, f.command.ErrOrStderr())
	err := f.write(seed, result, func() report.Report {
		return report.Report{Verdict: result.Overall(), Sections: []report.Section{result.Section(f.verbose)}}
	})
	return errors.Join(err, result.Err())
}

func correctnessCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "correctness",
		Short: "Compare collisions, the chain and a gas with their closed forms",
		Example: `  castaways-harness correctness
  castaways-harness correctness --only chain --seed 7 --verbose`,
		Args: cobra.NoArgs,
	}
	var seed uint64
	cli.SeedFlag(command, &seed)
	flags := addSuiteFlags(command, correctness.Suite())
	command.RunE = flags.run(func() error { return flags.runSuite(correctness.Suite(), seed) })
	return command
}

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
	command.Flags().TextVar(&plan.Shard, "shard", shard.Whole(),
		"play only part `K/N` of the swarm and the rounds; the seed is then 0 unless given")
	sea, flags := seaflags.ForMode(command), addSuiteFlags(command, robustness.Suite(plan))

	command.RunE = flags.run(func() error {
		given := command.Flags().Changed
		if given("shard") && !given("seed") {
			seed = 0 // shards must agree on the seed, and their clocks would not
		}
		seas, split := map[string]int{"swarm": plan.Seeds, "rounds": plan.Rounds}[flags.onlyName()]
		if _, share := plan.Shard.Range(seas); split && share == 0 {
			return console.Usagef("--shard %v has nothing to play, as there are more shards than seas", plan.Shard)
		}
		switch settings, err := sea.Load(); {
		case err != nil:
			return err
		case settings.Chart != nil:
			plan.Games = []robustness.Game{robustness.ChartGame(settings.Chart.Name, settings.Plan)}
		case given("mode"):
			plan.Games = robustness.ModeGames(settings.Mode)
		}
		suite := robustness.Suite(plan)
		suite.Flags = flags.givenFlags("only", "seeds", "rounds", "shard")
		return flags.runSuite(suite, seed)
	})
	return command
}
