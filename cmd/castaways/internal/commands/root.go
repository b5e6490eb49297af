// Package commands is the command line of castaways: the menu here, and a file for each further command.
package commands

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/menu"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/config"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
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

// menuCommand returns `castaways` itself.
func menuCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "castaways",
		Short: "A liner has sunk: rescue more castaways than your friends",
		Long: `A liner has sunk: rescue more castaways than your friends.

Without a command, castaways opens its menu.`,
		Example: `  castaways
  castaways play --mode gale --p2 rival1
  castaways snapshot --frames 3`,
	}
	flags := config.ForConfig(command)
	command.RunE = func(*cobra.Command, []string) error {
		settings, err := flags.Load()
		if err != nil {
			return err
		}
		s := a.newSession()
		return show(command, s, menu.New(s, menu.Options{Rules: settings.Rules, Invite: inviter(s)}))
	}
	return command
}

// app is what the commands share.
type app struct{ language languageFlag }

// newSession returns the session of the user who started the program.
func (a *app) newSession() *profile.Session {
	s := profile.New(profile.Home(), lang.LocaleOf(os.Getenv))
	s.Language = lang.Language(a.language)
	return s
}

// runLocal runs a screen on the process's terminal.
func runLocal(ctx context.Context, s *profile.Session, first screen.Screen) error {
	return terminal.RunLocal(ctx, func(ctx context.Context, local *terminal.Local) error {
		return s.Run(ctx, local, first)
	})
}

// show is runLocal for a game. Once the terminal is restored, the
// session's results and warnings are printed, where they outlast the program.
func show(command *cobra.Command, s *profile.Session, first screen.Screen) error {
	err := runLocal(command.Context(), s, first)
	if errors.Is(err, terminal.ErrNoTerminal) {
		return fmt.Errorf("%w; 'castaways snapshot' prints the sea without one", err)
	}
	for _, result := range s.Results {
		fmt.Fprintln(command.OutOrStdout(), grid.Printable(result))
	}
	for _, warning := range s.Warnings {
		command.PrintErrf("%s: %s\n", command.Root().Name(), grid.Printable(warning))
	}
	return err
}

// languageFlag takes pt-BR and pt_BR.UTF-8 as well as pt.
type languageFlag lang.Language

func (f *languageFlag) String() string { return string(*f) }
func (f *languageFlag) Type() string   { return "WORD" }

func (f *languageFlag) Set(name string) error {
	language, ok := lang.Parse(name)
	if !ok {
		return errors.New("must be one of " + strings.Join(lang.Codes(), ", "))
	}
	*f = languageFlag(language)
	return nil
}
