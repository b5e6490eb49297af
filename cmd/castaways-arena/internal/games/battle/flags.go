package battle

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
	"github.com/castaways/castaways/cmd/internal/cli"
)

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

// conduct is how the heroes choose their moves.
type conduct string

const (
	freely     conduct = "free"
	byStrategy conduct = "strategy"
	byPlaybook conduct = "playbook"
)

// addConductFlags adds --strategy and --playbook, and returns how to read them.
func addConductFlags(command *cobra.Command) func() (conduct, error) {
	strategy := command.Flags().Bool("strategy", false, "the heroes follow the synthesised strategy, which is perfect")
	playbook := command.Flags().Bool("playbook", false, "the heroes follow the Quint specification's short playbook")
	return func() (conduct, error) {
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

func (c conduct) choices(start rules.State) search.Choices {
	switch c {
	case byStrategy:
		return search.HeroesFollow(search.Synthesise(start).Move)
	case byPlaybook:
		return search.HeroesFollow(bots.Playbook)
	default:
		return search.FreePlay
	}
}

func (c conduct) String() string {
	if c == freely {
		return "free play"
	}
	return "heroes following the " + string(c)
}
