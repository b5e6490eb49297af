package commands

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// completePlayers completes GAME PLAYER...
func (c Catalog) completePlayers(
	_ *cobra.Command, args []string, typed string,
) (words []string, _ cobra.ShellCompDirective) {
	if len(args) == 0 {
		for _, r := range c.Refereed {
			words = append(words, r.Name)
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
	r, _ := c.referee(args[0]) // an unknown game has no bots
	return namesOrFiles(r.Bots, typed)
}

// completeMaps has a command's --map completed.
func (c Catalog) completeMaps(command *cobra.Command) {
	complete := func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		r, _ := c.referee(args[0])
		return namesOrFiles(r.Maps, typed)
	}
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc("map", complete)
}

// completeOption has a game's option completed: with the choices of the game that is named, or else of them all.
func (c Catalog) completeOption(command *cobra.Command, name string) {
	complete := func(_ *cobra.Command, args []string, typed string) (words []string, _ cobra.ShellCompDirective) {
		for _, r := range c.Refereed {
			if len(args) > 0 && !strings.EqualFold(args[0], r.Name) {
				continue
			}
			option, _ := r.Option(name)
			if option.File {
				return namesOrFiles(option.Choices, typed)
			}
			words = append(words, option.Choices...)
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(name, complete)
}

// namesOrFiles leaves the shell to offer files, unless the start of a name was typed.
func namesOrFiles(names []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return typed == "" || !strings.HasPrefix(name, typed)
	}), cobra.ShellCompDirectiveDefault
}

// completeKit completes GAME LANGUAGE DIR.
func (c Catalog) completeKit(_ *cobra.Command, args []string, _ string) (words []string, _ cobra.ShellCompDirective) {
	switch len(args) {
	case 0:
		for _, g := range c.games() {
			words = append(words, g.Name)
		}
	case 1:
		g, _ := c.game(args[0])
		words = languages(g)
	default:
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
