// Package drones is a treasure hunt in a maze, played in real time over TCP.
// This package is its commands and its recordings; the rest is in layers below:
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
	"net"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/game"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/film"
)

const (
	gameName       = "drones"
	loopback       = "127.0.0.1"
	coursePort     = "8888" // fixed in the course's kits
	defaultAddress = loopback + ":" + coursePort
)

//go:embed kit/drone.py
var pythonKit string

// Game returns what the arena's kit and replay commands need.
func Game() game.Game {
	return game.Game{
		Name: gameName,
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

// parseAddress reads HOST:PORT, HOST or PORT, and fills in the part left out.
func parseAddress(flag, text string) (string, error) {
	text = strings.TrimSpace(text)
	host, port, err := net.SplitHostPort(text)
	switch {
	case strings.Trim(text, "0123456789") == "":
		host, port = loopback, text
	case net.ParseIP(text) != nil, !strings.Contains(text, ":"):
		host, port = text, coursePort
	case err != nil:
		port = ""
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", cli.Usagef("--%s %q must be HOST:PORT, with a port from 0 to 65535", flag, text)
	}
	return net.JoinHostPort(host, port), nil
}
