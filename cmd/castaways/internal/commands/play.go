package commands

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/menu"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim/bots"
)

const (
	human     = "human"
	maxBestOf = 99
)

func playCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "play",
		Short: "Start a round at once",
		Long: `Start a round after a countdown of three seconds.

Pick up swimmers, bring them to the ship, and keep off the reefs.
Player 1 rows with W and S, turns with A and D, and sprints or anchors with Space.
Player 2 has the arrows and Enter. The countdown shows everybody's keys.
Esc or P pauses, and Ctrl-C leaves at once.`,
		Example: `  castaways play
  castaways play --p2 normal
  castaways play --mode gale --p3 rival5 --p4 rival8 --best-of 3
  castaways play --mode survival --p2 none
  castaways play --chart first-strokes --p2 none
  castaways play --seed 7 --duration 90s --record final.replay`,
		Args: cobra.NoArgs,
	}
	flags := config.ForPlay(command)
	seats := config.Seats(command, []bots.Level{human}, human, human)
	plan := match.Plan{BestOf: 1}
	cli.IntFlag(command, &plan.BestOf, "best-of", 1, maxBestOf, "play until one has won most of so many rounds")
	var options play.Options
	var style render.Style
	cli.ChoiceFlag(command, &style, "style", render.Styles(), "how to draw the sea, if not as in your settings")
	command.Flags().StringVar(&options.RecordTo, "record", "",
		"also write the first round to `FILE`, for 'castaways replay'")

	command.RunE = func(*cobra.Command, []string) error {
		settings, err := flags.Load()
		if err != nil {
			return err
		}
		if plan.Seats = seatsOf(seats()); len(plan.Seats) == 0 {
			return cli.Usagef("every seat is none: give --p1 a person or a rival")
		}
		plan.Setup, plan.Chart = settings.Plan(len(plan.Seats)), settings.Chart
		plan.ShowsSeed = command.Flags().Changed("seed")
		s := a.newSession()
		if err := checkPreferences(command, s.PrefsErr); err != nil {
			return err
		}
		s.Prefs.Style = cmp.Or(style, s.Prefs.Style)

		var recordErr error // reported at the end, as a full disk must not stop play
		options.RecordFailed = func(err error) { recordErr = fmt.Errorf("--record: %w", err) }
		options.Settings = func() screen.Screen { return menu.Settings(s) }
		first, err := play.New(s, s.Career().Keep(plan), options)
		if err != nil {
			return settings.Explain(err)
		}
		config.WarnOfBorrowedReefs(command.ErrOrStderr(), plan.Setup, plan.BestOf)
		err = show(command, s, first)
		return cmp.Or(recordErr, err)
	}
	return command
}

// seatsOf gives each person the keys of the flag that named them.
func seatsOf(given []config.Seat) (seats []match.Seat) {
	for _, seat := range given {
		if seat.Level == human {
			seats = append(seats, match.Seat{Keys: seat.Flag})
		} else {
			seats = append(seats, match.Seat{Rival: seat.Level})
		}
	}
	return seats
}

// checkPreferences stops for a mistake that the user can mend, but plays on with
// the defaults if the file is only out of this program's reach.
func checkPreferences(command *cobra.Command, err error) error {
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable || errors.Is(err, tomlfile.ErrNewer) {
		command.PrintErrf("%s: %v; using the defaults\n", command.Root().Name(), err)
	} else if err != nil {
		return cli.Usagef("%w; mend it, or change a setting in the menu to set it aside", err)
	}
	return nil
}
