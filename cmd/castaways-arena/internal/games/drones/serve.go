package drones

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/picture"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/server"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/viewer"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

const (
	maxBots    = 64
	maxMatches = 1_000_000
	maxPhase   = time.Hour
	maxRate    = 50              // actions a second; replies 3 ms apart allow little more
	maxRewind  = 2 * time.Minute // in a live picture
)

// service is a server as the user asked for it.
type service struct {
	host.Settings
	address, mapPath, recordDir string
	bots, matches, rate         int
	format                      cli.Format
	watch, sameMaze             bool
}

func serveCommand() *cobra.Command {
	s := service{address: defaultAddress, rate: int(time.Second / host.Tick), format: cli.Text}
	s.Ready, s.Game, s.Gameover = 30*time.Second, 10*time.Minute, 30*time.Second
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run a server that the course's bots can play on unchanged",
		Long: fmt.Sprintf(`Run a server that the bots of PUC-Rio's course INF1771 can play on unchanged.

It prints its address, then goes round Ready, Game and Gameover until Ctrl-C,
and prints the result of each match. Each match's seed is the last one's plus 1.

Limits: %d connections, %d bytes a line, %d waiting requests for each client.`,
			server.MaxConnections, server.MaxLineBytes, server.MaxQueued),
		Example: `  castaways-arena drones serve --ready 3s --bots 4 --watch
  castaways-arena drones serve --listen 0.0.0.0:8888 --record matches`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return s.run(command) },
	}
	flags := command.Flags()
	cli.AddressFlag(command, &s.address, "listen",
		"where to listen; host 0.0.0.0 admits other machines, port 0 is any free one")
	flags.StringVar(&s.mapPath, "map", "",
		"play every match on the drawing in this `FILE` (default: a new maze from each seed)")
	flags.BoolVar(&s.sameMaze, "same-maze", false,
		"play every match on the first seed's maze, for bots that never clear their map")
	flags.StringVar(&s.recordDir, "record", "", "keep a replay of each match in this `DIR`, which 'standings' totals")
	flags.BoolVar(&s.watch, "watch", false, "show the maze live; results are printed on leaving")
	cli.DurationFlag(command, &s.Ready, "ready", 0, maxPhase, "wait before each match")
	cli.DurationFlag(command, &s.Game, "game", host.Tick, maxPhase, "length of a match")
	cli.DurationFlag(command, &s.Gameover, "gameover", 0, maxPhase, "wait after each match")
	cli.IntFlag(command, &s.bots, "bots", 0, maxBots, "drones flown by our own agent, none by default")
	cli.IntFlag(command, &s.matches, "matches", 0, maxMatches, "matches to play, or by default 0 for no end")
	cli.IntFlag(command, &s.rate, "action-rate", 1, maxRate, "actions a second for each drone")
	cli.SeedFlag(command, &s.Seed)
	cli.FormatFlag(command, &s.format, cli.Text, cli.JSON)
	return command
}

func (s service) run(command *cobra.Command) error {
	var err error
	if s.Maze, err = loadMaze(s.mapPath); err != nil {
		return err
	}
	if s.Maze == nil && s.sameMaze {
		s.Maze = rules.GenerateMaze(s.Seed)
	}
	if err := prepareFolder(s.recordDir); err != nil {
		return cli.Usagef("--record: %w", err)
	}
	ctx, stop := interrupt.Context(command.Context())
	defer stop()
	listener, err := net.Listen("tcp", s.address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()

	interrupt.SurviveClosedPipes()
	log := cli.NewLog().DeliverTo(command.ErrOrStderr())
	defer log.Close()
	if s.watch {
		return s.serveOnScreen(ctx, listener, command.OutOrStdout(), log)
	}
	results := cli.NewResults().DeliverTo(command.OutOrStdout())
	if err = printAddress(results, s.format, listener.Addr()); err == nil {
		err = s.serve(ctx, listener, results, log, newsLog(log))
	}
	lost, writeErr := results.Finish(ctx)
	if writeErr != nil {
		return writeErr
	}
	if lost > 0 {
		fmt.Fprintf(log, "warning: %d lines of results were lost, as nothing read them\n", lost)
	}
	return err
}

// serveOnScreen keeps the results and the warnings until the screen has closed.
func (s service) serveOnScreen(ctx context.Context, listener net.Listener, out, log io.Writer) error {
	if err := printAddress(out, s.format, listener.Addr()); err != nil {
		return err
	}
	var results, warnings bytes.Buffer
	shown := film.NewFeed(int(maxRewind/host.Tick), drawScene)
	options := film.Options{FramesPerSecond: framesPerSecond}
	scene := picture.Scene{Caption: listener.Addr().String()}
	err := viewer.WatchLive(ctx, shown, options, func(ctx context.Context) error {
		defer shown.End()
		return s.serve(ctx, listener, &results, &warnings, func(frame host.Frame) {
			scene = scene.Next(frame)
			shown.Add(scene)
		})
	})
	if errors.Is(err, terminal.ErrNoTerminal) {
		return fmt.Errorf("%w; leave out --watch, and use --record to see the matches later", err)
	}
	_, _ = warnings.WriteTo(log)
	_, writeErr := results.WriteTo(out)
	return errors.Join(err, writeErr)
}

// serve runs the server and its bots, and shows every frame.
func (s service) serve(ctx context.Context, listener net.Listener, out, log io.Writer, show func(host.Frame)) error {
	var flying sync.WaitGroup
	defer flying.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	scorer := scorekeeper{out: out, log: log, format: s.format, recordDir: s.recordDir}
	for i := range s.bots {
		name := fmt.Sprintf("bot%d", i+1)
		scorer.bots = append(scorer.bots, name)
		bot := bots.Client{Address: listener.Addr().String(), Name: name, Log: io.Discard, Notices: io.Discard}
		flying.Go(func() { bot.Run(ctx) })
	}

	err := server.New(host.New(s.Settings), s.rate).Serve(ctx, listener, func(frame host.Frame) error {
		if ctx.Err() != nil {
			return nil // the drones are leaving only because the server is
		}
		if s.matches > 0 && frame.Match > s.matches {
			stop()
			return nil
		}
		show(frame)
		return scorer.follow(frame)
	})
	closeErr := scorer.closeMatch() // prints a match that was cut short, even after an error
	return cmp.Or(err, closeErr)
}
