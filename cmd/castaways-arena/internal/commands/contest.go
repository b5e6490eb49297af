package commands

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/language"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/player"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/sandbox"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
	"github.com/castaways/castaways/render/grid"
)

// contestFlags are the flags of every command that plays matches.
type contestFlags struct {
	catalog            Catalog
	command            *cobra.Command
	limits             referee.Limits
	sandbox, noSandbox bool
	results            string // a league's folder
	entrants           player.Entrants
}

// addContestFlags also describes the games and kinds of player in the help.
func addContestFlags(command *cobra.Command, catalog Catalog) *contestFlags {
	f := &contestFlags{catalog: catalog, command: command, limits: referee.DefaultLimits()}
	cli.DurationFlag(command, &f.limits.Start, "start-limit", time.Millisecond, time.Hour, "for a player to start")
	cli.DurationFlag(command, &f.limits.Move, "move-limit", time.Millisecond, time.Hour, "for each move")
	cli.DurationFlag(command, &f.limits.Build, "build-limit", time.Millisecond, time.Hour, "for a player's build")
	cli.IntFlag(command, &f.limits.SourceKB, "source-limit", 1, 1<<20, "size of a source file, in KB")
	cli.IntFlag(command, &f.limits.MemoryMB, "memory-limit", 16, 1<<20,
		"memory of each process in the sandbox, in MB")
	command.Flags().BoolVar(&f.sandbox, "sandbox", false, "stop if the sandbox does not work here")
	command.Flags().BoolVar(&f.noSandbox, "no-sandbox", false, "let players reach your files and the network")

	command.Long += `

PLAYER is a built-in bot; a source file, a folder, a zip or a tar.gz; an
executable; or exec:COMMAND for the shell. Sources may be in
` + strings.Join(language.Names(), ", ") + `.
Players run in a sandbox, which needs Linux and bubblewrap.
GAME is one of:
`
	for _, r := range catalog.Refereed {
		command.Long += fmt.Sprintf("\n  %-8s%s\n%10sbots: %s\n%10smaps: %s",
			r.Name, r.Summary, "", strings.Join(r.Bots, ", "), "", strings.Join(r.Maps, ", "))
	}
	catalog.addOptionFlags(command)
	command.ValidArgsFunction = catalog.completePlayers
	return f
}

func (f *contestFlags) addClassFlag() {
	f.command.Flags().StringArrayVar(&f.entrants.Classes, "class", nil,
		"enter every submission in a course system's download, a `DIR|ZIP`; may be repeated")
}

// players returns those of some arguments and of the flags.
func (f *contestFlags) players(r referee.Referee, args []string) ([]player.Player, error) {
	f.entrants.Players = args
	players, err := f.entrants.Parse(r.Bots, f.warn)
	if err != nil {
		return nil, cli.Usagef("%w", err)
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
	for _, name := range []string{"sandbox", "memory-limit"} {
		if f.noSandbox && f.command.Flags().Changed(name) {
			return cli.Usagef("--%s cannot be used with --no-sandbox", name)
		}
	}
	settings := referee.Settings{
		Players: players, Seats: seats, Limits: f.limits, Sandbox: !f.noSandbox, Maps: mapNames(r.Info, maps),
		Results: f.results,
	}
	if settings.Options, err = f.options(r.Info); err != nil {
		return err
	}
	// If nobody reads the warnings any more, writing one must fail, and not end the program.
	brokenPipes := make(chan os.Signal, 1)
	signal.Notify(brokenPipes, syscall.SIGPIPE)
	defer signal.Stop(brokenPipes)
	return interrupt.Run(f.command.Context(), func(ctx context.Context) error {
		contest, err := f.openConfined(ctx, r, settings)
		if err != nil {
			return err
		}
		defer contest.Close()
		return work(ctx, contest)
	})
}

// openConfined goes on without the sandbox only where the players are likely to be the user's own.
func (f *contestFlags) openConfined(
	ctx context.Context, r referee.Referee, settings referee.Settings,
) (*referee.Contest, error) {
	if f.sandbox && !settings.RunsCode() {
		if _, err := sandbox.New(ctx); err != nil {
			return nil, err
		}
	}
	contest, err := f.open(ctx, r, settings)
	switch {
	case !errors.As(err, new(*sandbox.Unavailable)) || f.sandbox || f.command.Flags().Changed("memory-limit"):
		return contest, err
	case f.results != "" || len(f.entrants.Classes) > 0:
		return nil, fmt.Errorf("%w\nIf you trust every player with your files, add --no-sandbox", err)
	}
	f.warn("players run with your own rights, as there is no sandbox here; --sandbox says why")
	settings.Sandbox = false
	return f.open(ctx, r, settings)
}

// open shows a spinner, as a large track or a class's builds take a while.
func (f *contestFlags) open(
	ctx context.Context, r referee.Referee, settings referee.Settings,
) (*referee.Contest, error) {
	var warnings []string // held back, or they would share the spinner's line
	settings.Warn = func(message string) { warnings = append(warnings, message) }
	spinner := cli.NewProgress(f.command.ErrOrStderr(), "loading maps, building players", -1)
	spinner.Add(0)
	contest, err := r.Open(ctx, settings)
	spinner.Close()
	for _, warning := range warnings {
		f.warn(warning)
	}
	return contest, err
}

// addFixedSeedFlag adds a --seed whose default is the same on every run.
func addFixedSeedFlag(command *cobra.Command, target *uint64, usage string) {
	cli.SeedFlag(command, target)
	*target = 1
	flag := command.Flag("seed")
	flag.DefValue = "1"
	flag.Usage = fmt.Sprintf("%s: a whole number from 0 to %d", usage, uint64(cli.MaxSeed))
}

func addJobsFlag(command *cobra.Command, target *int) {
	const maxJobs = 1024
	*target = min(runtime.GOMAXPROCS(0), maxJobs)
	cli.IntFlag(command, target, "jobs", 1, maxJobs, "matches at once, by default one for each core")
}
