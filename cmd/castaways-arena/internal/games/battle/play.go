package battle

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

func playCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "play",
		Short: "Lead the heroes yourself, with a hint on request",
		Long: `Choose each hero's move by its number, or with the arrows and Enter. H gives a
hint, U takes a move back, R retries the battle, N starts a new one, ? shows the
rules and Q leaves. The story of the last battle is printed when you leave.`,
		Example: `  castaways-arena battle play
  castaways-arena battle play --order NEBP
  castaways-arena battle play --enemies 2 --enemy-hp 40 --foe random`,
		Args: cobra.NoArgs,
	}
	flags, setup := addFlags(command), picture.Setup{Foe: picture.Cunning}
	flags.addOrder(command, "from the dice")
	cli.SeedFlag(command, &setup.Seed)
	cli.ChoiceFlag(command, &setup.Foe, "foe", []picture.Foe{picture.Cunning, picture.Random}, "how the enemies play")
	command.RunE = func(command *cobra.Command, _ []string) error {
		orders, err := flags.orders()
		if err != nil {
			return err
		}
		setup.Enemies, setup.EnemyHP = flags.Enemies, rules.HP(flags.EnemyHP)
		if len(orders) == 1 {
			setup.Order = orders[0]
		}
		battle := picture.New(setup)
		err = screen.RunLocal(command.Context(), battle)
		if errors.Is(err, terminal.ErrNoTerminal) {
			return fmt.Errorf("%w; 'battle solve' and 'battle simulate' need none", err)
		} else if err != nil {
			return err
		}
		fight := battle.Fight()
		now := fight.Now()
		report := playReport{flags.foes, fight.Seed, now.Order, now.Outcome(), fight.Turns}
		return write(command.OutOrStdout(), flags.format, report)
	}
	return command
}

type playReport struct {
	foes
	Seed    uint64        `json:"seed"`
	Order   rules.Order   `json:"order"`
	Outcome rules.Outcome `json:"outcome"`
	Trace   story.Story   `json:"trace"`
}

func (r playReport) writeText(w io.Writer) {
	fmt.Fprintf(w, "%v, seed %d, order %v. Outcome: %v.\n%v", r.foes, r.Seed, r.Order, r.Outcome, r.Trace)
}
