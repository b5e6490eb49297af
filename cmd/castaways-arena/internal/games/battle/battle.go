// Package battle is the commands of the winnable battle: check, solve,
// simulate and play. Each is a thin layer over the packages beneath this one.
package battle

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// Command returns "battle" and its subcommands.
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "battle",
		Short: "Check, solve, simulate or play a turn-based battle",
		Long: `A priest (P), a bard (B) and a necromancer (N) fight one or two enemies (E, F).
The first enemy to move begins a ritual, and three of its turns later every hero
dies. Initiative fixes the order of turns, which is written like EPNB.`,
		Example: `  castaways-arena battle play
  castaways-arena battle solve --enemy-hp 60`,
	}
	command.AddCommand(checkCommand(), solveCommand(), simulateCommand(), playCommand())
	return command
}

// report is a command's result, whose fields are its JSON.
type report interface{ writeText(w io.Writer) }

func write(w io.Writer, format cli.Format, r report) error {
	if format == cli.JSON {
		return json.NewEncoder(w).Encode(r)
	}
	text := bufio.NewWriter(w) // keeps the first error for Flush
	r.writeText(text)
	return text.Flush()
}

// eachOrder runs a job for each order, several at a time and with a progress
// bar. The results are in the sequence of the orders.
func eachOrder[Job, Result any](progress io.Writer, orders []Job, run func(Job) Result) []Result {
	const maxAtOnce = 8 // bounds memory: the largest battle takes some tens of megabytes to search
	bar := cli.NewProgress(progress, "turn orders", len(orders))
	defer bar.Close()
	results, _ := jobs.Collect(min(runtime.GOMAXPROCS(0), maxAtOnce), len(orders), func(i int) (Result, error) {
		defer bar.Add(1)
		return run(orders[i]), nil // no job fails
	})
	return results
}

// thousands writes a number with commas.
func thousands(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// someOrders says how many of all the orders are meant, and which if they are few.
func someOrders(some []rules.Order, all int) string {
	const few = 6
	text := fmt.Sprintf("%d of %s", len(some), story.Count(all, "order", "orders"))
	if 0 < len(some) && len(some) <= few {
		text += ": " + strings.Trim(fmt.Sprint(some), "[]")
	}
	return text
}

// foes is who the heroes fight. Every report begins with it.
type foes struct {
	Enemies int `json:"enemies"`
	EnemyHP int `json:"enemy_hp"`
}

func (f foes) String() string {
	return fmt.Sprintf("%s with %d HP", story.Count(f.Enemies, "enemy", "enemies"), f.EnemyHP)
}

func (f foes) start(order rules.Order) rules.State { return rules.Start(order, rules.HP(f.EnemyHP)) }

// flags is what the four commands have in common.
type flags struct {
	foes
	format cli.Format
	order  string
}

func addFlags(command *cobra.Command) *flags {
	f := &flags{foes: foes{Enemies: 1, EnemyHP: int(rules.EnemyHP)}, format: cli.Text}
	cli.IntFlag(command, &f.Enemies, "enemies", 1, rules.MaxEnemies, "how many enemies")
	cli.IntFlag(command, &f.EnemyHP, "enemy-hp", int(rules.MinEnemyHP), int(rules.MaxEnemyHP),
		"health points of each enemy")
	cli.FormatFlag(command, &f.format, cli.Text, cli.JSON)
	return f
}

func (f *flags) addOrder(command *cobra.Command, otherwise string) {
	command.Flags().StringVar(&f.order, "order", "",
		"one order of turns: the `LETTERS` PBNE, and F for a second enemy, in any sequence (default "+otherwise+")")
}

// orders returns the order that was asked for, or else all of them.
func (f *flags) orders() ([]rules.Order, error) {
	if f.order == "" {
		return rules.Orders(f.Enemies), nil
	}
	order, err := rules.ParseOrder(f.order, f.Enemies)
	if err != nil {
		return nil, cli.Usagef("with --enemies %d, --order %w", f.Enemies, err)
	}
	return []rules.Order{order}, nil
}

// tactics are how the heroes choose their moves.
type tactics string

const (
	freely     tactics = "free"
	byStrategy tactics = "strategy"
	byPlaybook tactics = "playbook"
)

// addTacticsFlags adds --strategy and --playbook, and returns how to read them.
func addTacticsFlags(command *cobra.Command) func() (tactics, error) {
	strategy := command.Flags().Bool("strategy", false, "the heroes follow the synthesised strategy, which is perfect")
	playbook := command.Flags().Bool("playbook", false, "the heroes follow the Quint specification's short playbook")
	return func() (tactics, error) {
		switch {
		case *strategy && *playbook:
			return "", cli.Usagef("give --strategy or --playbook, not both")
		case *strategy:
			return byStrategy, nil
		case *playbook:
			return byPlaybook, nil
		default:
			return freely, nil
		}
	}
}

func (t tactics) choices(start rules.State) search.Choices {
	switch t {
	case byStrategy:
		return search.HeroesFollow(search.Synthesise(start).Move)
	case byPlaybook:
		return search.HeroesFollow(bots.Playbook)
	default:
		return search.FreePlay
	}
}

func (t tactics) String() string {
	if t == freely {
		return "free play"
	}
	return "heroes following the " + string(t)
}
