// Package commands is the command line of castaways: one file for each command.
package commands

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways/internal/config"
	"github.com/castaways/castaways/cmd/castaways/internal/lang"
	"github.com/castaways/castaways/cmd/castaways/internal/menu"
	"github.com/castaways/castaways/cmd/castaways/internal/play"
	"github.com/castaways/castaways/cmd/castaways/internal/scores"
	"github.com/castaways/castaways/cmd/castaways/internal/session"
	"github.com/castaways/castaways/cmd/castaways/internal/snapshot"
	"github.com/castaways/castaways/cmd/castaways/internal/watch"
)

// Root returns `castaways` with all its commands.
func Root() *cobra.Command {
	a := new(app)
	root := menu.Command()
	root.PersistentFlags().Var(&a.language, "lang", "language of the screens: one of auto, en, pt")
	// This fails only for a flag that does not exist.
	_ = root.RegisterFlagCompletionFunc("lang",
		cobra.FixedCompletions([]string{"auto", "en", "pt"}, cobra.ShellCompDirectiveNoFileComp))

	root.AddCommand(play.Command())

	root.AddCommand(snapshot.Command())
	root.AddCommand(config.Command())

	root.AddCommand(watch.Command())

	root.AddCommand(scores.Command())
	return root
}

// app is what the commands share.
type app struct{ language languageFlag }

// Session returns the session of the user who started the program.
func (a *app) Session() *session.Session {
	s := session.New(session.Home(), lang.LocaleOf(os.Getenv))
	s.Language = lang.Language(a.language)
	return s
}

// languageFlag takes pt-BR and pt_BR.UTF-8 as well as pt.
type languageFlag lang.Language

func (f *languageFlag) String() string { return string(*f) }
func (f *languageFlag) Type() string   { return "WORD" }

func (f *languageFlag) Set(name string) error {
	language, ok := lang.Parse(name)
	if !ok {
		return errors.New("must be one of auto, en, pt")
	}
	*f = languageFlag(language)
	return nil
}
