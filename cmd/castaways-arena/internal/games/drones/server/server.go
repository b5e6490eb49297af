// Package server puts a host on the network, in real time. Each connection has
// its own goroutines and bounded queues, and nothing waits for a socket while
// it holds the host, so no client can delay another.
package server

import (
	"cmp"
	"context"
	"errors"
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
	return cmp.Or(group.Wait(), connections.Wait())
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
