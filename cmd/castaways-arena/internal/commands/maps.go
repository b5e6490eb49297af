package commands

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
)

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
