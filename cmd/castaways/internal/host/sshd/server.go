// Package sshd is an SSH server that offers a terminal and nothing else: no
// shell, command, subsystem, forwarding or file. It knows nothing of the game.
package sshd

import (
	"context"
	"errors"
	"net"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

// ErrClosing is the cause with which a guest's context ends when the server does.
var ErrClosing = errors.New("the server is closing")

// acceptPause lets a shortage of file descriptors pass.
const acceptPause = 100 * time.Millisecond

// Guest is somebody who has been let in, and has a terminal.
type Guest struct {
	User     string // as it was sent: any bytes
	Key      string // the fingerprint of their public key, or empty
	Address  string
	Getenv   func(name string) string // of the few variables that describe a terminal and a language
	Terminal *terminal.Stream
}

// Server serves guests. Set its fields before Serve.
type Server struct {
	HostKey ssh.Signer
	Limits  Limits
	// Admits reports whether a user name is welcome.
	Admits func(user string) bool
	// Handle uses a guest's terminal until they leave or ctx ends. Its
	// farewell, or else its error, is shown on the restored terminal.
	Handle func(ctx context.Context, guest *Guest) (farewell string, err error)
	// Logf must not wait for anything.
	Logf func(format string, args ...any)

	terminalCache terminal.Cache
}

// Serve closes the listener when ctx ends, and returns once every guest has
// been told and has their terminal back.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	closing, beginClosing := context.WithCancelCause(context.WithoutCancel(ctx))
	var connections sync.WaitGroup
	defer connections.Wait()
	defer beginClosing(ErrClosing)
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()

	door := newDoor(s.Limits)
	for ctx.Err() == nil {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			s.Logf("cannot accept a connection: %v", err)
			time.Sleep(acceptPause)
			continue
		}
		socket, err := door.enter(conn)
		if err != nil {
			s.Logf("%s was turned away: %v", conn.RemoteAddr(), err)
			continue
		}
		connections.Go(func() {
			defer socket.Close()
			defer s.logPanic(conn.RemoteAddr())
			s.serveConnection(closing, socket)
		})
	}
}

// logPanic, when deferred, keeps a panic to the connection that it happened on.
func (s *Server) logPanic(address net.Addr) {
	if problem := recover(); problem != nil {
		s.Logf("%s: panic: %v\n%s", address, problem, debug.Stack())
	}
}

func (s *Server) serveConnection(ctx context.Context, socket *socket) {
	stopWatching := context.AfterFunc(ctx, func() {
		if !socket.isGuest.Load() { // a guest's session must first restore their terminal
			_ = socket.Close()
		}
	})
	defer stopWatching()
	conn, channels, requests, err := ssh.NewServerConn(socket, s.config())
	if err != nil {
		return // most are port scanners, and a wrong name is logged where it is refused
	}
	socket.closeAfter(s.Limits.SetupTime)

	session := &session{server: s, socket: socket, conn: conn, env: map[string]string{}}
	defer session.tasks.Wait()
	defer socket.Close()
	session.tasks.Go(func() { ssh.DiscardRequests(requests) }) // which refuses them, forwarded ports among them
	offer := awaitSession(channels)
	if offer == nil {
		return
	}
	session.tasks.Go(func() {
		for another := range channels {
			_ = another.Reject(ssh.Prohibited, howToJoin)
		}
	})
	if session.channel, session.requests, err = offer.Accept(); err == nil {
		session.run(ctx)
	}
}

// awaitSession refuses channels until a session is offered. It returns nil if none is.
func awaitSession(channels <-chan ssh.NewChannel) ssh.NewChannel {
	for offer := range channels {
		if offer.ChannelType() == "session" {
			return offer
		}
		_ = offer.Reject(ssh.Prohibited, howToJoin) // a failed write shows up as a failed read
	}
	return nil
}
