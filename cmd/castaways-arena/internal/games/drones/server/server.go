// Package server puts a host on the network, in real time. Each connection has
// its own goroutines and bounded queues, and nothing waits for a socket while
// it holds the host, so no client can delay another.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/drones/host"
)

// Server serves one host.
type Server struct {
	actionGap time.Duration

	mu   sync.Mutex // guards the host and all its clients
	host *host.Host
}

// New returns a server on which each drone may take so many actions a second.
func New(h *host.Host, actionsPerSecond int) *Server {
	gap := time.Second / time.Duration(actionsPerSecond)
	return &Server{host: h, actionGap: gap - gap*actionSlack/100}
}

// Serve plays matches until ctx ends or observe fails, and shows observe a
// frame every tick. When it returns, the listener and all connections are closed.
func (s *Server) Serve(ctx context.Context, listener net.Listener, observe func(host.Frame) error) error {
	var connections errgroup.Group
	connections.SetLimit(MaxConnections)
	group, ctx := errgroup.WithContext(ctx)
	first := s.advance(0) // before anyone connects, as Ready may last no time at all
	group.Go(func() error { return s.keepTime(ctx, first, observe) })
	group.Go(func() error { return s.accept(ctx, listener, &connections) })
	<-ctx.Done()
	listener.Close()
	err := group.Wait()
	_ = connections.Wait() // attend returns no error
	return err
}

func (s *Server) keepTime(ctx context.Context, frame host.Frame, observe func(host.Frame) error) error {
	start, ticker := time.Now(), time.NewTicker(host.Tick)
	defer ticker.Stop()
	for {
		if err := observe(frame); err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
			frame = s.advance(time.Since(start).Round(host.Tick))
		}
	}
}

func (s *Server) advance(now time.Duration) host.Frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.host.Advance(now)
	return s.host.Frame()
}

func (s *Server) accept(ctx context.Context, listener net.Listener, connections *errgroup.Group) error {
	for {
		socket, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil
		} else if err != nil {
			return err
		}
		admitted := connections.TryGo(func() error {
			s.attend(ctx, socket)
			return nil
		})
		if !admitted {
			hangUp(socket, errFull)
		}
	}
}

// Limits past which a connection is ended, and told why.
const (
	MaxConnections = 256
	MaxLineBytes   = 4096            // with the line feed
	MaxQueued      = 1024            // requests that have arrived and wait their turn
	writePatience  = 5 * time.Second // for a client whose socket takes no more
)

var (
	errFull       = fmt.Errorf("the server is full, with %d connections", MaxConnections)
	errLongLine   = fmt.Errorf("a line is longer than %d bytes", MaxLineBytes)
	errFlood      = fmt.Errorf("over %d requests are waiting: send fewer a second", MaxQueued)
	errNotReading = fmt.Errorf("it read nothing for %v", writePatience)
)

// Limits past which requests wait.
const (
	// lineGap keeps each line in a packet of its own. Some clients read
	// through a new buffer every time, and so lose all but its first line.
	lineGap = 3 * time.Millisecond

	actionBurst = 5 // actions at once, so that a jittery client loses nothing

	// actionSlack shortens the gap between actions by so many percent. Without
	// it, a client that keeps exactly to the rate would never recover from a stall.
	actionSlack = 5

	// Requests that get no reply have no lineGap to slow them down.
	requestGap   = time.Millisecond
	requestBurst = 100
)

// Limits past which pushes are dropped.
const (
	maxPushes     = 64 // waiting for one connection: of hits, and again of all else
	maxComplaints = 10 // about malformed requests, in a connection's life
)

// firstLinePatience is how long after its first byte a client is told that its line has no end.
const firstLinePatience = 2 * time.Second
