package commands

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/render/grid"
)

// venueFlags are the flags of every command that plays matches.
type venueFlags struct {
	catalog Catalog
	command *cobra.Command
	limits  referee.Limits
	sandbox bool
}

// addVenueFlags also describes the games and kinds of player in the help.
func addVenueFlags(command *cobra.Command, catalog Catalog) *venueFlags {
	f := &venueFlags{catalog: catalog, command: command, limits: referee.DefaultLimits()}
	cli.DurationFlag(command, &f.limits.Start, "start-limit", time.Millisecond, time.Hour, "for a player to start")
	cli.DurationFlag(command, &f.limits.Move, "move-limit", time.Millisecond, time.Hour, "for each move")
	cli.IntFlag(command, &f.limits.SourceKB, "source-limit", 1, 1<<20, "size of a source file, in KB")
	cli.IntFlag(command, &f.limits.MemoryMB, "memory-limit", 16, 1<<20, "memory of each process under --sandbox, in MB")
	command.Flags().BoolVar(&f.sandbox, "sandbox", false, "keep players from the network, your files and each other (Linux, bubblewrap)")

	command.Long += `

PLAYER is a built-in bot, an executable, a .py or .go file, exec:COMMAND for the
shell or, in the race, a .pl, .lsp or .lisp file. GAME is one of:
`
	for _, r := range catalog.Refereed {
		command.Long += fmt.Sprintf("\n  %-8s%s\n%10sbots: %s\n%10smaps: %s",
			r.Name, r.Summary, "", strings.Join(r.Bots, ", "), "", strings.Join(r.Maps, ", "))
		for _, option := range r.Options {
			cli.ChoiceFlag(command, new(option.Choices[0]), option.Name, option.Choices, "for "+r.Name+", "+option.Doc)
		}
	}
	command.ValidArgsFunction = catalog.completePlayers
	return f
}

// withVenue opens a venue for as long as work takes.
func (f *venueFlags) withVenue(r referee.Referee, players []string, seats int, maps []string, work func(context.Context, *referee.Venue) error) (err error) {
	if f.command.Flags().Changed("memory-limit") && !f.sandbox {
		return cli.Usagef("--memory-limit needs --sandbox")
	}
	settings := referee.Settings{Seats: seats, Limits: f.limits, Sandbox: f.sandbox, Maps: mapNames(r.Info, maps)}
	if settings.Options, err = f.options(r.Info); err != nil {
		return err
	}
	if settings.Players, err = player.Parse(players, r.Bots); err != nil {
		return cli.Usagef("%w", err)
	}
	return interruptibly(f.command.Context(), func(ctx context.Context) error {
		venue, err := f.open(ctx, r, settings)
		if err != nil {
			return err
		}
		defer venue.Close()
		return work(ctx, venue)
	})
}

// open shows a spinner, as a large track or a class of Go players takes a while.
func (f *venueFlags) open(ctx context.Context, r referee.Referee, settings referee.Settings) (*referee.Venue, error) {
	var warnings []string // held back, or they would share the spinner's line
	settings.Warn = func(message string) { warnings = append(warnings, message) }
	spinner := cli.NewProgress(f.command.ErrOrStderr(), "loading maps and players", -1)
	spinner.Add(0)
	venue, err := r.Open(ctx, settings)
	spinner.Close()
	for _, warning := range warnings {
		f.command.PrintErrln("warning:", grid.Printable(warning))
	}
	return venue, err
}

// options returns the game's own, and refuses those of another game.
func (f *venueFlags) options(info game.Info) (map[string]string, error) {
	chosen := map[string]string{}
	for _, r := range f.catalog.Refereed {
		for _, option := range r.Options {
			switch flag := f.command.Flag(option.Name); {
			case r.Name == info.Name:
				chosen[option.Name] = flag.Value.String()
			case flag.Changed:
				return nil, cli.Usagef("--%s is for %s, not for %s", option.Name, r.Name, info.Name)
			}
		}
	}
	return chosen, nil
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

func (f *venueFlags) addMapFlag(target *string) {
	f.command.Flags().StringVar(target, "map", "", "a built-in map or a file, as `NAME|FILE` (default: the game's first)")
	f.catalog.completeMaps(f.command)
}
