package commands

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/console"
	"github.com/castaways/castaways/cmd/internal/interrupt"
	"github.com/castaways/castaways/render/grid"
)

// contestFlags are the flags of every command that plays matches.
type contestFlags struct {
	catalog  Catalog
	command  *cobra.Command
	limits   referee.Limits
	sandbox  bool
	entrants player.Entrants
}

// addContestFlags also describes the games and kinds of player in the help.
func addContestFlags(command *cobra.Command, catalog Catalog) *contestFlags {
	f := &contestFlags{catalog: catalog, command: command, limits: referee.DefaultLimits()}
	cli.DurationFlag(command, &f.limits.Start, "start-limit", time.Millisecond, time.Hour, "for a player to start")
	cli.DurationFlag(command, &f.limits.Move, "move-limit", time.Millisecond, time.Hour, "for each move")
	cli.DurationFlag(command, &f.limits.Build, "build-limit", time.Millisecond, time.Hour, "for a player's build")
	cli.IntFlag(command, &f.limits.SourceKB, "source-limit", 1, 1<<20, "size of a source file, in KB")
	cli.IntFlag(command, &f.limits.MemoryMB, "memory-limit", 16, 1<<20,
		"memory of each process under --sandbox, in MB")
	command.Flags().BoolVar(&f.sandbox, "sandbox", false,
		"keep players from the network, your files and each other (Linux, bubblewrap)")

	command.Long += `

PLAYER is a built-in bot; a source file, a folder or a zip, in Python, Go, C, C++,
Java, JavaScript, Prolog or Lisp; an executable; or exec:COMMAND for the shell.
GAME is one of:
`
	for _, r := range catalog.Refereed {
		command.Long += fmt.Sprintf("\n  %-8s%s\n%10sbots: %s\n%10smaps: %s",
			r.Name, r.Summary, "", strings.Join(r.Bots, ", "), "", strings.Join(r.Maps, ", "))
		for _, option := range r.Options {
			addOptionFlag(command, r.Name, option)
		}
	}
	command.ValidArgsFunction = catalog.completePlayers
	return f
}

// addClassFlag adds --class.
func (f *contestFlags) addClassFlag() {
	f.command.Flags().StringArrayVar(&f.entrants.Classes, "class", nil,
		"enter every submission in a course system's download, a `DIR|ZIP`; may be repeated")
}

// players returns those of some arguments and of the flags.
func (f *contestFlags) players(r referee.Referee, args []string) ([]player.Player, error) {
	f.entrants.Players = args
	players, err := f.entrants.Parse(r.Bots, f.warn)
	if err != nil {
		return nil, console.Usagef("%w", err)
	}
	return players, nil
}

func (f *contestFlags) warn(message string) {
	f.command.PrintErrln("warning:", grid.Printable(message))
}

// withContest opens a contest for as long as work takes.
func (f *contestFlags) withContest(
	r referee.Referee, players []player.Player, seats int, maps []string,
	work func(context.Context, *referee.Contest) error,
) (err error) {
	if f.command.Flags().Changed("memory-limit") && !f.sandbox {
		return console.Usagef("--memory-limit needs --sandbox")
	}
	settings := referee.Settings{
		Players: players, Seats: seats, Limits: f.limits, Sandbox: f.sandbox, Maps: mapNames(r.Info, maps),
	}
	if settings.Options, err = f.options(r.Info); err != nil {
		return err
	}
	// If nobody reads the warnings any more, writing one must fail, and not end the program.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	defer signal.Stop(brokenPipes)
	return interrupt.Run(f.command.Context(), func(ctx context.Context) error {
		contest, err := f.open(ctx, r, settings)
		if err != nil {
			return err
		}
		defer contest.Close()
		return work(ctx, contest)
	})
}

// open shows a spinner, as a large track or a class's builds take a while.
func (f *contestFlags) open(
	ctx context.Context, r referee.Referee, settings referee.Settings,
) (*referee.Contest, error) {
	var warnings []string // held back, or they would share the spinner's line
	settings.Warn = func(message string) { warnings = append(warnings, message) }
	spinner := console.NewProgress(f.command.ErrOrStderr(), "loading maps, building players", -1)
	spinner.Add(0)
	contest, err := r.Open(ctx, settings)
	spinner.Close()
	for _, warning := range warnings {
		f.warn(warning)
	}
	return contest, err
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

func (f *contestFlags) addMapFlag(target *string) {
	f.command.Flags().StringVar(target, "map", "",
		"a built-in map or a file, as `NAME|FILE` (default: the game's first)")
	f.catalog.completeMaps(f.command)
}

const allMaps = "all"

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

// expand replaces patterns by the paths that they match, as the shells of Windows do not.
func expand(args []string) (paths []string, _ error) {
	for _, arg := range args {
		matches, err := player.Expand(arg)
		if err != nil {
			return nil, console.Usagef("%w", err)
		}
		paths = append(paths, matches...)
	}
	return paths, nil
}
