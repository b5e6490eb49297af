package commands

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// addOptionFlag adds a flag that only one game takes.
func addOptionFlag(command *cobra.Command, gameName string, option game.Option) {
	usage := "for " + gameName + ", " + option.Doc
	switch {
	case option.File:
		command.Flags().String(option.Name, "", usage+", as `NAME|FILE`")
		// This fails only for a flag that does not exist.
		_ = command.RegisterFlagCompletionFunc(option.Name,
			func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
				return namesOrFiles(option.Choices, typed)
			})
	case option.Optional:
		cli.ChoiceFlag(command, new(""), option.Name, option.Choices, usage)
	default:
		cli.ChoiceFlag(command, new(option.Choices[0]), option.Name, option.Choices, usage)
	}
}

// options returns the game's own, and refuses those of another game.
func (f *contestFlags) options(info game.Info) (map[string]string, error) {
	for _, r := range f.catalog.Refereed {
		for _, option := range r.Options {
			if r.Name != info.Name && f.command.Flag(option.Name).Changed {
				return nil, cli.Usagef("--%s is for %s, not for %s", option.Name, r.Name, info.Name)
			}
		}
	}
	chosen := map[string]string{}
	for _, option := range info.Options {
		value := f.command.Flag(option.Name).Value.String()
		if lower := strings.ToLower(value); slices.Contains(option.Choices, lower) {
			value = lower
		}
		if value != "" {
			chosen[option.Name] = value
		}
	}
	// Naming only what holds anyway makes no other league.
	for _, option := range info.Options {
		if len(chosen) == 1 && option.Optional && !option.File && chosen[option.Name] == option.Choices[0] {
			delete(chosen, option.Name)
		}
	}
	return chosen, nil
}
