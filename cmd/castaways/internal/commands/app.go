package commands

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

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
