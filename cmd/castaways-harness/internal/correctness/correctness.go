// Package correctness compares the simulation with closed forms: of single
// collisions, of the Markov chain, of a gas of discs and of the open sea.
package correctness

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-harness/internal/check"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/markov"
	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/sim"
)

const method = `A figure with +- is a mean of independent samples. Its tolerance is Student's t,
and a chi-square limit is set, for a false alarm with probability %g, so that
a correct program fails this report less than once in a million runs.
"(+x)" is a further allowance, where the closed form is an approximation.`

// subject is the code on trial. The tests put faulty code in its place.
type subject struct {
	next   func(current markov.Direction, draw float64) markov.Direction
	newBox func(size physics.Vec, bodies int) box
	newSea func(sim.Rules, uint64) (*sim.World, error)
}

// box is the part of a physics.World that the checks use.
type box interface {
	Add(physics.Body) physics.ID
	Motion(physics.ID) (position, velocity physics.Vec)
	Step(touch func(physics.Contact))
}

const stepSeconds = 1.0 / sim.TicksPerSecond

func realThing() subject {
	return subject{
		next:   markov.Next,
		newBox: func(size physics.Vec, bodies int) box { return physics.NewWorld(size, stepSeconds, bodies) },
		newSea: sim.NewSea,
	}
}

// Suite returns the correctness checks.
func Suite() check.Suite { return realThing().suite() }

func (s subject) suite() check.Suite {
	return check.Suite{
		Name:   "correctness",
		Method: fmt.Sprintf(method, falseAlarm),
		Checks: []check.Check{
			{Name: "staged", Run: s.checkStaged},
			{Name: "pairs", Run: s.checkPairs},
			{Name: "energy", Run: s.checkEnergy},
			{Name: "gas", Jobs: slowBoxes, Run: func(t *check.Trial) { s.checkGas(t, slowSpeed, slowBoxes) }},
			{Name: "fast-gas", Jobs: fastBoxes, Run: func(t *check.Trial) { s.checkGas(t, fastSpeed, fastBoxes) }},
			{Name: "mixture", Jobs: mixedBoxes, Run: s.checkMixture},
			{Name: "chain", Run: s.checkChain},
			{Name: "drift", Run: s.checkDrift},
			{Name: "arrivals", Jobs: arrivalSeas, Run: s.checkArrivals},
			{Name: "open-sea", Jobs: openSeas, Run: s.checkOpenSea},
		},
	}
}

// Command returns `castaways-harness correctness`.
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "correctness",
		Short: "Compare collisions, the chain and a gas with their closed forms",
		Example: `  castaways-harness correctness
  castaways-harness correctness --only chain --seed 7`,
		Args: cobra.NoArgs,
	}
	var seed uint64
	cli.SeedFlag(command, &seed)
	only := check.OnlyFlag(command, Suite())
	command.RunE = func(*cobra.Command, []string) error { return only(Suite()).Print(command, seed) }
	return command
}
