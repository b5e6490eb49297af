package server_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/server"
)

// patience is far longer than anything here takes, even on a loaded machine.
const patience = time.Minute

// endlessGame returns the settings of a match that starts at once, on a drawing.
func endlessGame(tb testing.TB, drawing string) host.Settings {
	tb.Helper()
	maze, err := rules.ParseMaze(drawing)
	require.NoError(tb, err)
	return host.Settings{Game: time.Hour, Maze: maze}
}

// serveOn runs a server until the test ends.
func serveOn(tb testing.TB, listener net.Listener, settings host.Settings) {
	tb.Helper()
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() {
		done <- server.New(host.New(settings), 10).Serve(ctx, listener, func(host.Frame) error { return nil })
	}()
	tb.Cleanup(func() {
		stop()
		assert.NoError(tb, <-done)
	})
}

// serve runs a server on a free port of the loopback, and returns a way to connect to it.
func serve(tb testing.TB, settings host.Settings) (connect func() *client) {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(tb, err)
	serveOn(tb, listener, settings)
	return func() *client {
		socket, err := net.Dial("tcp", listener.Addr().String())
		require.NoError(tb, err)
		return newClient(tb, socket)
	}
}

type client struct {
	net.Conn
	tb    testing.TB
	lines *bufio.Reader
}

func newClient(tb testing.TB, socket net.Conn) *client {
	tb.Helper()
	require.NoError(tb, socket.SetDeadline(time.Now().Add(patience)))
	tb.Cleanup(func() { socket.Close() })
	return &client{socket, tb, bufio.NewReader(socket)}
}

func (c *client) send(text string) {
	c.tb.Helper()
	_, err := io.WriteString(c, text)
	require.NoError(c.tb, err)
}

// await returns the next line that starts with one of the prefixes.
func (c *client) await(prefixes ...string) string {
	c.tb.Helper()
	for {
		line, err := c.lines.ReadString('\n')
		require.NoError(c.tb, err, "awaiting %q", prefixes)
		for _, prefix := range prefixes {
			if strings.HasPrefix(line, prefix) {
				return strings.TrimSuffix(line, "\n")
			}
		}
	}
}

// reply returns the next line that is not a push.
func (c *client) reply() string {
	c.tb.Helper()
	return c.await("o;", "s;", "g;", "p;", "u;")
}

// ask sends requests, of which one has a reply.
func (c *client) ask(requests string) string {
	c.tb.Helper()
	c.send(requests + "\n")
	return c.reply()
}
