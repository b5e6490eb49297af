package commands

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/balance"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/correctness"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/report"
	"github.com/castaways/castaways/cmd/castaways-harness/internal/robustness"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/sim"
)

// everyCheck is the value of --only that leaves nothing out.
const everyCheck = "all"

// suiteFlags are the flags of a command that runs a suite.
type suiteFlags struct {
	*output
	only string
}

// addSuiteFlags takes the usual suite, whose checks the help lists.
func addSuiteFlags(command *cobra.Command, usual check.Suite) *suiteFlags {
	f := &suiteFlags{output: addOutputFlags(command, cli.Text, cli.JSON)}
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
		return cli.Usagef("--only must be one of %s, not %q", strings.Join(names, ", "), f.only)
	}
	if only != everyCheck {
		suite.Checks = slices.DeleteFunc(suite.Checks, func(c check.Check) bool { return c.Name != only })
	}

	result := suite.Run(seed, f.command.ErrOrStderr())
	err := f.write(seed, result, func() report.Report {
		return report.Report{Conclusion: result.Conclusion(), Sections: []report.Section{result.Section(f.verbose)}}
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
			plan.Kinds = []robustness.Kind{robustness.ChartKind(settings.Chart.Name, settings.Plan)}
		} else if given("mode") {
			plan.Kinds = robustness.ModeKinds(settings.Mode)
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
		config.WarnOfBorrowedReefs(command.ErrOrStderr(), setup, rounds)
		suite := balance.Suite(setup, rounds)
		suite.Flags = flags.givenFlags("only")
		return flags.runSuite(suite, settings.Seed)
	})
	return command
}
