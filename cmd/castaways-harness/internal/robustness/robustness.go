// Package robustness takes the simulation to its extremes, and checks at every
// tick that nothing impossible has happened.
package robustness

import (
	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/internal/cli"
)

const method = `Besides what each line expects, at every tick all numbers must be finite, all
bodies on the sea, no two overlapping, and every person and point accounted for.`

// DefaultSeeds is how many random seas the swarm has, unless the user says otherwise.
const DefaultSeeds = 100

// Suite returns the scenarios, and a swarm of some random seas.
func Suite(seeds int) check.Suite {
	suite := check.Suite{Name: "robustness", Method: method}
	for _, s := range append(extremeSeas(), stagedScenes()...) {
		suite.Checks = append(suite.Checks, check.Check{Name: s.name, Run: s.try})
	}
	suite.Checks = append(suite.Checks,
		check.Check{Name: "same-point", Run: checkSamePoint},
		check.Check{Name: "swarm", Jobs: seeds, Run: func(t *check.Trial) { checkSwarm(t, seeds, sailAtRandom) }},
	)
	return suite
}

// Command returns `castaways-harness robustness`.
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "robustness",
		Short: "Run extreme seas, awkward meetings and a swarm of random settings",
		Example: `  castaways-harness robustness
  castaways-harness robustness --only swarm --seeds 10000`,
		Args: cobra.NoArgs,
	}
	var seed uint64
	seeds := DefaultSeeds
	cli.SeedFlag(command, &seed)
	cli.IntFlag(command, &seeds, "seeds", 1, 10_000_000, "seas in the swarm")
	only := check.OnlyFlag(command, Suite(seeds))
	command.RunE = func(*cobra.Command, []string) error { return only(Suite(seeds)).Print(command, seed) }
	return command
}
