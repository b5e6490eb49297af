// Package commands is the command line of castaways: one file for each command.
package commands

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/internal/lang"
)

// Root returns `castaways` with all its commands.
func Root() *cobra.Command {
	a := new(app)
	root := menuCommand(a)
	root.PersistentFlags().Var(&a.language, "lang", "language of the screens: one of "+strings.Join(lang.Codes(), ", "))
	// This fails only for a flag that does not exist.
	_ = root.RegisterFlagCompletionFunc("lang",
		cobra.FixedCompletions(lang.Codes(), cobra.ShellCompDirectiveNoFileComp))

	root.AddCommand(playCommand(a), hostCommand(a), dailyCommand(a), replayCommand(a), scoresCommand(a),
		snapshotCommand(), chartsCommand(), configCommand())
	return root
}
