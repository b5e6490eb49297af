// Package commands is the arena's command line.
package commands

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/render/grid"
)

// Catalog is the games that the commands offer.
type Catalog struct {
	Refereed []referee.Referee
	Others   []game.Game // these have only kits and replays here
}

// Root returns the program's command, with those that all games share.
func Root(catalog Catalog) *cobra.Command {
	root := &cobra.Command{
		Use:   "castaways-arena",
		Short: "Matches and championships between programmed players",
		Example: `  castaways-arena match rescue easy hard --watch
  castaways-arena kit rescue python mine
  castaways-arena league rescue --class download.zip --out results`,
	}
	root.AddCommand(
		kitCommand(catalog),
		matchCommand(catalog),
		checkCommand(catalog),
		compareCommand(catalog),
		leagueCommand(catalog),
		standingsCommand(catalog),
		gymCommand(),
		siteCommand(catalog),
		replayCommand(catalog),
		rerunCommand(catalog),
	)
	return root
}

func (c Catalog) referee(name string) (referee.Referee, error) {
	for _, other := range c.Others {
		if strings.EqualFold(other.Name, name) {
			return referee.Referee{}, cli.Usagef(
				"%s has commands of its own: see 'castaways-arena %[1]s --help'", other.Name)
		}
	}
	return find(c.Refereed, "GAME", name, func(r referee.Referee) string { return r.Name })
}

func (c Catalog) games() []game.Game {
	var games []game.Game
	for _, r := range c.Refereed {
		games = append(games, r.Game)
	}
	return append(games, c.Others...)
}

func (c Catalog) game(name string) (game.Game, error) {
	return find(c.games(), "GAME", name, func(t game.Game) string { return t.Name })
}

// find picks the item that an argument names, in any letter case.
func find[T any](items []T, argument, wanted string, name func(T) string) (none T, _ error) {
	var names []string
	for _, item := range items {
		if strings.EqualFold(name(item), wanted) {
			return item, nil
		}
		names = append(names, name(item))
	}
	return none, cli.Usagef("%s must be one of %s, not %q", argument, strings.Join(names, ", "), wanted)
}

// arguments checks their number, and answers a wrong one with the usage line.
// A most of -1 is no limit.
func arguments(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return errors.New("usage: " + command.UseLine())
		}
		return nil
	}
}

// expand replaces patterns by the paths that they match, as the shells of Windows do not.
func expand(args []string) (paths []string, _ error) {
	for _, arg := range args {
		matches, err := player.Expand(arg)
		if err != nil {
			return nil, cli.Usagef("%w", err)
		}
		paths = append(paths, matches...)
	}
	return paths, nil
}

// printLog shows a player's standard error without letting it steer the terminal.
func printLog(w io.Writer, prefix, log string) {
	for line := range strings.Lines(log) {
		line = strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")
		fmt.Fprintln(w, grid.Printable(prefix+line))
	}
}

// printLines lets no player's words steer the terminal.
func printLines(out io.Writer, lines []string) error {
	var text strings.Builder
	for _, line := range lines {
		fmt.Fprintln(&text, grid.Printable(line))
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// asArgument writes a path so that no shell splits it, and no program takes it for an option.
func asArgument(path string) string {
	path = filepath.ToSlash(path)
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return cli.ShellWord(path)
}
