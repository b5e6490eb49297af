package battle

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"golang.org/x/exp/rand"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/search"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/render/grid"
)

const (
	defaultBattles = 10_000
	maxBattles     = 10_000_000

	// maxTurns ends a battle that, with the ritual broken, could go on for ever.
	maxTurns = 1000
)

func simulateCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "simulate",
		Short: "Fight random battles and count how they end",
		Long: `Rolls a d20 for each creature's initiative, and lets each choose evenly among
its moves. With --strategy or --playbook only the enemies choose at random.`,
		Example: `  castaways-arena battle simulate --seed 1
  castaways-arena battle simulate --playbook --battles 100000`,
		Args: cobra.NoArgs,
	}
	flags, readTactics := addFlags(command), addTacticsFlags(command)
	trial := trial{Battles: defaultBattles}
	cli.IntFlag(command, &trial.Battles, "battles", 1, maxBattles, "how many battles")
	cli.SeedFlag(command, &trial.Seed)
	command.RunE = func(command *cobra.Command, _ []string) error {
		heroes, err := readTactics()
		if err != nil {
			return err
		}
		trial.foes, trial.Heroes = flags.foes, heroes
		return write(command.OutOrStdout(), flags.format, trial.run(command.ErrOrStderr()))
	}
	return command
}

// trial is a number of random battles.
type trial struct {
	foes
	Heroes  tactics `json:"heroes"`
	Seed    uint64  `json:"seed"`
	Battles int     `json:"battles"`
}

type simulateReport struct {
	trial
	HeroWins   int     `json:"hero_wins"`
	Flawless   int     `json:"flawless"` // those of HeroWins with no death
	EnemyWins  int     `json:"enemy_wins"`
	AllDead    int     `json:"all_dead"`
	Unfinished int     `json:"unfinished"`
	MeanTurns  float64 `json:"mean_turns"`
}

// batch is the battles whose dice gave one order. They are fought together so
// that a strategy is synthesised once, and need not be kept.
type batch struct {
	start   rules.State
	battles int
	seed    uint64
}

type tally struct {
	outcomes [rules.Ruin + 1]int
	turns    int
}

func (t trial) run(progress io.Writer) simulateReport {
	tallies := eachOrder(progress, t.batches(), func(b batch) tally { return b.fight(t.Heroes.choices(b.start)) })
	report, turns := simulateReport{trial: t}, 0
	for _, tally := range tallies {
		report.HeroWins += tally.outcomes[rules.Flawless] + tally.outcomes[rules.Costly]
		report.Flawless += tally.outcomes[rules.Flawless]
		report.EnemyWins += tally.outcomes[rules.Defeat]
		report.AllDead += tally.outcomes[rules.Ruin]
		report.Unfinished += tally.outcomes[rules.Undecided]
		turns += tally.turns
	}
	report.MeanTurns = float64(turns) / float64(t.Battles)
	return report
}

func (t trial) batches() []batch {
	dice := rand.New(rand.NewSource(t.Seed))
	rolled := map[rules.Order]int{}
	for range t.Battles {
		rolled[rules.RollInitiative(t.Enemies, dice.Intn).Order()]++
	}
	var batches []batch
	for _, order := range rules.Orders(t.Enemies) {
		if rolled[order] > 0 {
			batches = append(batches, batch{t.start(order), rolled[order], dice.Uint64()})
		}
	}
	return batches
}

func (b batch) fight(choices search.Choices) tally {
	dice := rand.New(rand.NewSource(b.seed))
	var result tally
	var moves []rules.Move
	for range b.battles {
		s := b.start
		for turn := 0; turn < maxTurns && !s.Over(); turn++ {
			moves = choices(&s, moves[:0])
			s = s.After(moves[dice.Intn(len(moves))])
			result.turns++
		}
		result.outcomes[s.Outcome()]++
	}
	return result
}

func (r simulateReport) writeText(w io.Writer) {
	fmt.Fprintf(w, "%v, %v, seed %d.\n\n", r.foes, r.Heroes, r.Seed)
	rows := grid.NewTable("", ">", ">")
	row := func(label string, battles int) {
		rows.Add(label, thousands(battles), fmt.Sprintf("%.1f%%", 100*float64(battles)/float64(r.Battles)))
	}
	row("Battles", r.Battles)
	row("The heroes win", r.HeroWins)
	row("  with no death", r.Flawless)
	row("The enemy wins", r.EnemyWins)
	row("Everyone dies", r.AllDead)
	if r.Unfinished > 0 {
		row("Unfinished", r.Unfinished)
	}
	fmt.Fprintf(w, "%v\nA battle takes %.1f turns on average.\n", rows, r.MeanTurns)
}
