// Package oldplay is a round on the screen, from the countdown to the rematch.
package oldplay

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/seaflags"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/bots"
)

// Command returns `castaways play`.
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:   "play",
		Short: "Start a round at once",
		Long: `Start a round after a countdown of three seconds.

Player 1 rows with W and S, and turns with A and D. Player 2 has the arrows.
Pick up castaways, bring them to the ship, and keep off the reefs.
Esc or P pauses, and Ctrl-C leaves at once.`,
		Example: `  castaways play
  castaways play --p2 normal
  castaways play --seed 7 --duration 90s --record final.replay`,
		Args: cobra.NoArgs,
	}
	match := Match{Players: [2]Who{Human, Human}}
	choices := []Who{Human}
	for _, level := range bots.Levels() {
		choices = append(choices, Who(level))
	}
	flags := seaflags.ForPlay(command)
	cli.ChoiceFlag(command, &match.Players[sim.Player1], "p1", choices, "who rows the western boat")
	cli.ChoiceFlag(command, &match.Players[sim.Player2], "p2", choices, "who rows the eastern boat")
	var style render.Style
	cli.ChoiceFlag(command, &style, "style", render.Styles(), "how to draw the sea, if not as in your settings")
	command.Flags().StringVar(&match.RecordTo, "record", "", "also write the first round to `FILE`, for 'castaways replay'")

	command.RunE = func(*cobra.Command, []string) (err error) {
		if match.Settings, err = flags.Load(); err != nil {
			return err
		}
		world, err := match.NewWorld()
		if err != nil {
			return err
		}
		preferences, err := loadPreferences(command)
		if err != nil {
			return err
		}
		if style != "" {
			preferences.Style = style
		}
		return ui.Open(command, preferences, func(stage *ui.Stage) error { return match.Play(stage, world) })
	}
	return command
}

// loadPreferences stops for a mistake that the user can mend, but plays on with
// the defaults if the file is only out of this program's reach.
func loadPreferences(command *cobra.Command) (prefs.Preferences, error) {
	preferences, err := prefs.Load(prefs.Path())
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable || errors.Is(err, tomlfile.ErrNewer) {
		fmt.Fprintf(command.ErrOrStderr(), "%s: %v; using the defaults\n", command.Root().Name(), err)
	} else if err != nil {
		return preferences, cli.Usagef("%w; mend it, or change a setting in the menu to start afresh", err)
	}
	return preferences, nil
}
