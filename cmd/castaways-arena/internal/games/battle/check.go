package battle

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
)

func checkCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "check",
		Short: "Test the three invariants in every reachable state",
		Long: `Explores every state that the battle can reach, under every initiative. For
"the enemy does not die", "no hero dies" and "some hero survives" it says that
the invariant holds, or tells its shortest counterexample turn by turn.

Someone dies in every battle that ends, so a counterexample is an answer and not
a failure: the exit code is 0.`,
		Example: `  castaways-arena battle check
  castaways-arena battle check --strategy --enemy-hp 60`,
		Args: cobra.NoArgs,
	}
	flags, readTactics := addFlags(command), addTacticsFlags(command)
	flags.addOrder(command, "all")
	command.RunE = func(command *cobra.Command, _ []string) error {
		orders, err := flags.orders()
		if err != nil {
			return err
		}
		heroes, err := readTactics()
		if err != nil {
			return err
		}
		return write(command.OutOrStdout(), flags.format, check(flags.foes, heroes, orders, command.ErrOrStderr()))
	}
	return command
}

type checkReport struct {
	foes
	Heroes     tactics           `json:"heroes"`
	Orders     int               `json:"orders"`
	States     int               `json:"states"`
	Invariants []invariantReport `json:"invariants"`
}

// invariantReport is what is known of one invariant over all the orders.
type invariantReport struct {
	Name    string        `json:"name"`
	Holds   bool          `json:"holds"`
	FailsIn []rules.Order `json:"fails_in"`
	Order   rules.Order   `json:"order,omitzero"` // of the trace
	Trace   story.Story   `json:"trace"`
}

func check(against foes, heroes tactics, orders []rules.Order, progress io.Writer) checkReport {
	results := eachOrder(progress, orders, func(order rules.Order) search.Checked {
		start := against.start(order)
		return search.Check(start, heroes.choices(start))
	})
	report := checkReport{foes: against, Heroes: heroes, Orders: len(orders)}
	for _, invariant := range rules.Invariants() {
		unbroken := invariantReport{Name: invariant.Name, Holds: true, FailsIn: []rules.Order{}}
		report.Invariants = append(report.Invariants, unbroken)
	}
	for i, result := range results {
		report.States += result.States
		for which, finding := range result.Findings {
			report.Invariants[which].add(orders[i], finding)
		}
	}
	return report
}

func (v *invariantReport) add(order rules.Order, finding search.Finding) {
	if finding.Holds {
		return
	}
	if v.Holds || len(finding.Counterexample) < len(v.Trace) {
		v.Order, v.Trace = order, finding.Counterexample
	}
	v.Holds, v.FailsIn = false, append(v.FailsIn, order)
}

func (r checkReport) writeText(w io.Writer) {
	fmt.Fprintf(w, "%v, %v: %s states in %s.\n%s\n",
		r.foes, r.Heroes, thousands(r.States), story.Count(r.Orders, "order", "orders"), story.Legend)
	for _, v := range r.Invariants {
		if v.Holds {
			fmt.Fprintf(w, "\n%q holds.\n", v.Name)
			continue
		}
		fmt.Fprintf(w, "\n%q fails in %s.\n", v.Name, someOrders(v.FailsIn, r.Orders))
		fmt.Fprintf(w, "The shortest counterexample takes %s, in the order %v:\n\n%v",
			story.Count(len(v.Trace), "turn", "turns"), v.Order, v.Trace)
	}
}
