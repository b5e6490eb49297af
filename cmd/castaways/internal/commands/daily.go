package commands

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/menu"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/profile/progress"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
)

func dailyCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "daily [DATE]",
		Short: "Row today's sea, or the one that a friend sent",
		Long: `Row the sea of a day: a gale for one boat, the same for everyone, whatever their
rules file says. The day changes at midnight UTC. Your best run is your ghost.`,
		Example: `  castaways daily
  castaways daily 2026-03-01`,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			date, err := dateOf(args)
			if err != nil {
				return err
			}
			s := a.newSession()
			if s.PrefsErr != nil {
				s.Warn(s.PrefsErr.Error() + "; defaults stood in for what did not load")
			}
			settings := func() screen.Screen { return menu.Settings(s) }
			first, err := play.New(s, s.Career().Daily(date), play.Options{Settings: settings})
			if err != nil {
				return err
			}
			return show(command, s, first)
		},
	}
}

func dateOf(args []string) (progress.Date, error) {
	// A result line ends in a comment, which not every shell takes away.
	if comment := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "#") }); comment >= 0 {
		args = args[:comment]
	}
	if len(args) == 0 {
		return progress.DateOf(time.Now()), nil
	}
	date, err := progress.ParseDate(strings.TrimSpace(strings.Join(args, " ")))
	if err != nil {
		return "", cli.Usagef("%w", err)
	}
	return date, nil
}
