package sshd

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

const (
	howToJoin = "This is the game Castaways, and nothing else. " +
		"To join, run the host's ssh line in a terminal, with -t and no command."
	maxVariableBytes = 128
	printWait        = 200 * time.Millisecond // for a client to show that line
)

// session is a connection's one channel.
type session struct {
	server   *Server
	socket   *door.Socket
	conn     *ssh.ServerConn
	channel  ssh.Channel
	requests <-chan *ssh.Request
	tasks    sync.WaitGroup // they all end when the socket closes

	// What the client has said of its terminal. Only the size changes once the game has started.
	env           map[string]string
	hasTerminal   bool
	width, height int
}

// run serves the channel: with the game if that is what it asks for.
func (s *session) run(ctx context.Context) {
	s.tasks.Go(func() { _, _ = io.Copy(io.Discard, s.channel.Stderr()) }) // unread, it would pile up
	start := s.negotiate()
	if start == nil {
		return
	}
	if start.Type != "shell" || !s.hasTerminal || s.env["TERM"] == "dumb" {
		s.refuse(start)
		return
	}
	_ = start.Reply(true, nil)
	s.socket.BecomeGuest()
	if ctx.Err() != nil { // the socket may be closed at any moment, so the terminal is left alone
		s.discardRequests()
		return
	}
	s.play(ctx)
}

// play gives the terminal to the server's Handle, and restores it afterwards.
func (s *session) play(ctx context.Context) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()

	guest := &door.Guest{
		Room: s.conn.User(), Key: s.conn.Permissions.Extensions[keyExtension], Address: s.conn.RemoteAddr(),
		Getenv: func(name string) string { return s.env[name] }, Silence: s.socket.Silence,
	}
	stream := terminal.OpenStream(s.link(), terminal.StreamOptions{
		Width: s.width, Height: s.height,
		Abilities: tui.AbilitiesOf(guest.Getenv), Cache: &s.server.Terminals,
	})
	guest.Terminal = stream
	s.tasks.Go(func() {
		defer hangUp()
		s.followResizes(stream)
	})
	farewell, err := s.server.Receive(ctx, guest)
	s.finish(stream, farewell, err)
}

// negotiate takes requests, and returns the one that starts the session, or nil if none comes.
func (s *session) negotiate() *ssh.Request {
	for request := range s.requests {
		if request.Type == "shell" || request.Type == "exec" || request.Type == "subsystem" {
			return request
		}
		_ = request.Reply(s.take(request), nil) // a failed write shows up as a failed read
	}
	return nil
}

// refuse says how to join.
func (s *session) refuse(start *ssh.Request) {
	s.discardRequests()
	defer s.limitLeaving().Stop()
	s.server.Logf("%s was refused: it asked for something other than the game", s.conn.RemoteAddr())
	_, _ = io.WriteString(s.channel.Stderr(), howToJoin+"\r\n")
	if start.Type == "subsystem" {
		time.Sleep(printWait)
	}
	// A client leaves at once when it is refused, so a command is accepted, and fails.
	_ = start.Reply(start.Type != "subsystem", nil)
	s.exit(1)
}

// discardRequests keeps them from piling up. That would stop the connection's
// reader, and then nothing would end whatever waits for the client.
func (s *session) discardRequests() { s.tasks.Go(func() { ssh.DiscardRequests(s.requests) }) }

// take notes what a request says of the terminal, and reports whether it was such a one.
func (s *session) take(request *ssh.Request) bool {
	var pty struct {
		Term                                   string
		Width, Height, PixelWidth, PixelHeight uint32
		Modes                                  string
	}
	var variable struct{ Name, Value string }
	switch {
	case request.Type == "pty-req" && ssh.Unmarshal(request.Payload, &pty) == nil:
		s.hasTerminal, s.width, s.height = true, int(pty.Width), int(pty.Height)
		s.setenv("TERM", pty.Term)
		return true
	case request.Type == "env" && ssh.Unmarshal(request.Payload, &variable) == nil:
		return s.setenv(variable.Name, variable.Value)
	}
	return s.takeResize(request)
}

func (s *session) takeResize(request *ssh.Request) bool {
	var window struct{ Width, Height, PixelWidth, PixelHeight uint32 }
	if request.Type != "window-change" || ssh.Unmarshal(request.Payload, &window) != nil {
		return false
	}
	s.width, s.height = int(window.Width), int(window.Height)
	return true
}

func (s *session) setenv(name, value string) bool {
	known := []string{
		"TERM", "COLORTERM", "NO_COLOR", "RUNEWIDTH_EASTASIAN", "LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES",
	}
	if !slices.Contains(known, name) || len(value) > maxVariableBytes {
		return false
	}
	s.env[name] = value
	return true
}

func (s *session) followResizes(stream *terminal.Stream) {
	for request := range s.requests {
		resized := s.takeResize(request)
		if resized {
			stream.Resize(s.width, s.height)
		}
		_ = request.Reply(resized, nil)
	}
}

// finish restores the terminal, and shows the last words on it.
func (s *session) finish(stream *terminal.Stream, farewell string, err error) {
	defer s.limitLeaving().Stop()
	stream.Restore()
	var status uint32
	if err != nil {
		farewell, status = err.Error(), 1
	}
	if farewell != "" {
		_, _ = fmt.Fprintf(s.channel, "%s\r\n", grid.Printable(farewell))
	}
	s.exit(status)
	if err := stream.Wait(); err != nil {
		s.server.Logf("%s: %v", s.conn.RemoteAddr(), err)
	}
}

// limitLeaving closes the socket in a while, unless the timer is stopped.
func (s *session) limitLeaving() *time.Timer {
	return time.AfterFunc(s.server.Gate.Limits.LeaveTime, func() { _ = s.socket.Close() })
}

// exit lets the client hang up first: closing a socket with unread bytes would lose what was last written.
func (s *session) exit(status uint32) {
	const hangUpWait = 500 * time.Millisecond
	_, _ = s.channel.SendRequest("exit-status", false, ssh.Marshal(struct{ Status uint32 }{status}))
	_ = s.channel.Close()
	_ = s.link().Ping() // its answer shows that all has arrived, however slow the link
	select {
	case <-s.socket.Closed():
	case <-time.After(hangUpWait):
	}
	_ = s.socket.Close()
}

func (s *session) link() link { return link{s.channel, s.conn, s.socket.Closed()} }

// link is a channel as a terminal's link.
type link struct {
	ssh.Channel
	conn   ssh.Conn
	closed <-chan struct{}
}

// Read lets a client whose input has ended go on watching.
func (l link) Read(buffer []byte) (int, error) {
	n, err := l.Channel.Read(buffer)
	if err != nil {
		<-l.closed
	}
	return n, err
}

// Ping sends a request that every client answers, if only to refuse it.
func (l link) Ping() error {
	_, _, err := l.conn.SendRequest("keepalive@openssh.com", true, nil)
	return err
}
