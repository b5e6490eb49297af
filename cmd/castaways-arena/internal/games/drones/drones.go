// Package drones is a treasure hunt in a maze, played in real time over TCP.
// This package is its commands and its replays; the rest is in layers below:
//
//	rules    the maze, and what a drone does and senses
//	wire     the protocol's text
//	host     matches in a cycle, names, chat and scores, on a clock that it is told
//	server   a host on the network
//	bots     our own drone, a client like any other
//	picture  what a spectator sees
package drones

import (
	_ "embed"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/bots"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/wire"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/film"
)

const (
	gameName       = "drones"
	defaultAddress = "127.0.0.1:8888" // the port is fixed in the course's kits
)

//go:embed kit/drone.py
var pythonKit string

// Game returns what the arena's kit and replay commands need.
func Game() game.Game {
	return game.Game{
		Name: gameName, ReadEnding: readEnding,
		Kits: []game.Kit{{Language: "python", File: "drone.py", Source: pythonKit, Play: "python3 %s"}},
		Load: game.LoadFrames(gameName, film.Options{FramesPerSecond: framesPerSecond},
			func(r film.Replay[recordedFrame]) (film.Film, error) { return newFilm(r) }),
	}
}

// Command returns "drones" with its subcommands.
func Command() *cobra.Command {
	command := &cobra.Command{
		Use:     gameName,
		Short:   "A treasure hunt in a maze, for bots that connect over TCP",
		Example: "  castaways-arena drones serve --ready 3s --bots 4 --watch",
	}
	command.AddCommand(serveCommand(), botCommand(), mapCommand())
	return command
}

func botCommand() *cobra.Command {
	var name string
	address := defaultAddress
	command := &cobra.Command{
		Use:   "bot",
		Short: "Fly our own drone on a server, logging each action and its reason",
		Long: `Fly our own drone on a server, logging each action and its reason.

It knows only what the protocol tells it. It plays match after match until
Ctrl-C, and connects again whenever the server goes away.`,
		Example: "  castaways-arena drones bot --name Amelia",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			cleanName := wire.Clean(name, wire.MaxName)
			if cleanName == "" {
				return cli.Usagef("--name must not be empty")
			}
			ctx, stop := interrupt.Context(command.Context())
			defer stop()
			log := cli.NewLog().DeliverTo(command.OutOrStdout())
			defer log.Close()
			notices := cli.NewLog().DeliverTo(command.ErrOrStderr())
			defer notices.Close()
			bots.Client{Address: address, Name: cleanName, Log: log, Notices: notices}.Run(ctx)
			return nil
		},
	}
	cli.AddressFlag(command, &address, "connect", "where the server listens")
	command.Flags().StringVar(&name, "name", "Castaway",
		fmt.Sprintf("the drone's `NAME`, cut to %d ASCII characters", wire.MaxName))
	return command
}

func mapCommand() *cobra.Command {
	var seed uint64
	var path string
	command := &cobra.Command{
		Use:   "map",
		Short: "Print the maze of a seed, or check a drawing of your own",
		Long: `Print the maze of a seed, or check a drawing of your own.

A drawing has up to 34 rows of up to 59 cells, all of one length:

  .  floor        $  coin      1 2 5  potion of 10, 20 or 50
  #  wall         =  ring      ? ! %  coin, potion or poison under a weak light
  O  pit          X  poison    ^>V<   a start, and the way it faces
  T  teleporter   ;  begins a comment`,
		Example: `  castaways-arena drones map --seed 7 > maze.txt
  castaways-arena drones map --map maze.txt`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			maze, err := loadMaze(path)
			if err != nil {
				return err
			}
			if maze == nil {
				command.PrintErrf("seed %d\n", seed)
				maze = rules.GenerateMaze(seed)
			}
			_, err = fmt.Fprint(command.OutOrStdout(), maze)
			return err
		},
	}
	cli.SeedFlag(command, &seed)
	command.Flags().StringVar(&path, "map", "", "print the drawing in this `FILE` as the server reads it")
	return command
}

// loadMaze reads the file of --map. Without one, the maze is nil.
func loadMaze(path string) (*rules.Maze, error) {
	if path == "" {
		return nil, nil
	}
	drawing, err := files.ReadText(path)
	if err != nil {
		return nil, cli.Usagef("--map: %w", err)
	}
	maze, err := rules.ParseMaze(drawing)
	if err != nil {
		return nil, cli.Usagef("%s: %w", path, err)
	}
	return maze, nil
}
