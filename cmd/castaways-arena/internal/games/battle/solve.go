package battle

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
)

func solveCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "solve",
		Short: "Find the orders in which the heroes can force a win with no death",
		Long: `Solves the battle as a game, for each order of turns: can the heroes kill the
enemies without losing anyone, whatever the enemies do? Where they cannot, it
tells the enemies' winning line against the heroes' longest resistance. With
--order it tells the line whoever wins.`,
		Example: `  castaways-arena battle solve
  castaways-arena battle solve --order EPBN
  castaways-arena battle solve --enemies 2 --format json`,
		Args: cobra.NoArgs,
	}
	flags := addFlags(command)
	flags.addOrder(command, "all")
	command.RunE = func(command *cobra.Command, _ []string) error {
		orders, err := flags.orders()
		if err != nil {
			return err
		}
		return write(command.OutOrStdout(), flags.format, solve(flags.foes, orders, command.ErrOrStderr()))
	}
	return command
}

type solveReport struct {
	foes
	States     int           `json:"states"`
	Orders     int           `json:"orders"`
	SafeOrders int           `json:"safe_orders"`
	Unsafe     []rules.Order `json:"unsafe"`
	Stalemates []rules.Order `json:"stalemates"` // those of Unsafe in which nobody need die
	Results    []solved      `json:"results"`
}

// solved is the answer for one order.
type solved struct {
	Order  rules.Order `json:"order"`
	Safe   bool        `json:"safe"`
	Line   story.Story `json:"line"` // empty in a stalemate
	states int
}

func solve(against foes, orders []rules.Order, progress io.Writer) solveReport {
	report := solveReport{foes: against, Orders: len(orders), Unsafe: []rules.Order{}, Stalemates: []rules.Order{}}
	report.Results = eachOrder(progress, orders, func(order rules.Order) solved {
		start := against.start(order)
		solution := search.Solve(start, search.NoDeath)
		return solved{order, solution.Value(start).Won(), solution.Line(), solution.States()}
	})
	for _, result := range report.Results {
		report.States += result.states
		if result.Safe {
			report.SafeOrders++
		} else {
			report.Unsafe = append(report.Unsafe, result.Order)
		}
		if result.stalemate() {
			report.Stalemates = append(report.Stalemates, result.Order)
		}
	}
	return report
}

func (s solved) stalemate() bool { return len(s.Line) == 0 }

func (s solved) String() string {
	switch {
	case s.Safe:
		return fmt.Sprintf("%v  safe    the heroes win by turn %d, and nobody is lost", s.Order, len(s.Line))
	case s.stalemate():
		return fmt.Sprintf("%v  unsafe  stalemate: neither a death nor a win without one can be forced", s.Order)
	default:
		return fmt.Sprintf("%v  unsafe  the enemy forces a death by turn %d", s.Order, len(s.Line))
	}
}

// writeText ends with the summary, which is then what stays on the screen.
func (r solveReport) writeText(w io.Writer) {
	fmt.Fprintf(w, "%v: %s states searched.\n%s\n\n", r.foes, thousands(r.States), story.Legend)
	for _, result := range r.Results {
		fmt.Fprintln(w, result)
	}
	for _, result := range r.Results {
		const heading = "\nThe %s winning line in %v, against the longest resistance:\n\n%v"
		switch {
		case !result.Safe && !result.stalemate():
			fmt.Fprintf(w, heading, "enemy's", result.Order, result.Line)
		case result.Safe && r.Orders == 1:
			fmt.Fprintf(w, heading, "heroes'", result.Order, result.Line)
		}
	}
	if r.Orders > 1 {
		r.writeSummary(w)
	}
}

func (r solveReport) writeSummary(w io.Writer) {
	fmt.Fprintf(w, "\nThe heroes can force a win with no death in %d of %d orders.\n", r.SafeOrders, r.Orders)
	if len(r.Unsafe) > 0 {
		fmt.Fprintf(w, "They cannot in %s.\n", someOrders(r.Unsafe, r.Orders))
	}
	if len(r.Stalemates) > 0 {
		fmt.Fprintf(w, "They can hold a stalemate in %s.\n", someOrders(r.Stalemates, r.Orders))
	}
}
