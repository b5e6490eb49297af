package commands

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
)

// addOptionFlags adds one flag for each name among the games' options. Which game it belongs to is known only
// once the arguments are parsed, so the flag takes any text, and options checks it.
func (c Catalog) addOptionFlags(command *cobra.Command) {
	for _, r := range c.Refereed {
		for _, option := range r.Options {
			if flag := command.Flag(option.Name); flag != nil {
				// Only the first quoted word can stand for the value in the help.
				flag.Usage += "; " + strings.ReplaceAll(optionUsage(r.Name, option), "`", "")
				continue
			}
			command.Flags().String(option.Name, "", optionUsage(r.Name, option))
			c.completeOption(command, option.Name)
		}
	}
}

func optionUsage(gameName string, option game.Option) string {
	if option.File {
		return fmt.Sprintf("for %s, %s, as `NAME|FILE`", gameName, option.Doc)
	}
	return fmt.Sprintf("for %s, %s, as a `WORD`: %s (default %s)",
		gameName, option.Doc, strings.Join(option.Choices, ", "), option.Choices[0])
}

// options returns the values of a game's own options, and refuses the flags that only other games have.
func (f *contestFlags) options(info game.Info) (map[string]string, error) {
	given := f.command.Flags().Changed
	for _, r := range f.catalog.Refereed {
		for _, option := range r.Options {
			if _, own := info.Option(option.Name); given(option.Name) && !own {
				return nil, cli.Usagef("--%s is for %s, not for %s", option.Name, r.Name, info.Name)
			}
		}
	}
	chosen := map[string]string{}
	for _, option := range info.Options {
		text := f.command.Flag(option.Name).Value.String()
		switch word := strings.ToLower(strings.TrimSpace(text)); {
		case slices.Contains(option.Choices, word):
			chosen[option.Name] = word
		case option.File && text != "":
			chosen[option.Name] = text
		case !option.File && given(option.Name):
			return nil, cli.Usagef("--%s must be one of %s, not %q",
				option.Name, strings.Join(option.Choices, ", "), text)
		}
	}
	for _, option := range info.Options {
		if !option.File && chosen[option.Name] == "" && chosen[option.SetBy] == "" {
			chosen[option.Name] = option.Choices[0]
		}
	}
	return chosen, nil
}

const allMaps = "all"

func (f *contestFlags) addMapFlag(target *string) {
	f.command.Flags().StringVar(target, "map", "",
		"a built-in map or a file, as `NAME|FILE` (default: the game's first)")
	f.catalog.completeMaps(f.command)
}

func (f *contestFlags) addMapsFlag(target *[]string) {
	f.command.Flags().StringSliceVar(target, "map", nil,
		"a built-in map, a file or \"all\", as `NAME|FILE`; may be repeated (default: the game's first)")
	f.catalog.completeMaps(f.command)
}

// chosenMaps spells out the values of a --map that may be repeated.
func chosenMaps(r referee.Referee, values []string) (maps []string, _ error) {
	if len(values) == 0 {
		return r.Maps[:1], nil
	}
	for _, name := range values {
		if strings.EqualFold(name, allMaps) {
			maps = append(maps, r.Maps...)
		} else {
			maps = append(maps, name)
		}
	}
	return expand(maps)
}

// mapNames spells built-in maps as the game does, and fills in its default.
func mapNames(info game.Info, chosen []string) []string {
	names := slices.Clone(chosen)
	for i, name := range names {
		if name == "" {
			names[i] = info.Maps[0]
		} else if lower := strings.ToLower(name); slices.Contains(info.Maps, lower) {
			names[i] = lower
		}
	}
	return names
}
