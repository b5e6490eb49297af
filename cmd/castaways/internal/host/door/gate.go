package door

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// Gate counts a host's connections, by whichever door they come. Any goroutine may use it.
type Gate struct {
	Limits Limits // read only

	mutex           sync.Mutex
	sockets         []*Socket // the oldest first
	arrivals        *rate.Limiter
	networkArrivals map[netip.Prefix]*rate.Limiter
}

// NewGate returns a gate that nobody has passed.
func NewGate(limits Limits) *Gate {
	return &Gate{
		Limits: limits, arrivals: limits.Arrivals.limiter(), networkArrivals: map[netip.Prefix]*rate.Limiter{},
	}
}

// Enter counts a connection in. If there is no room, it says so to the client and closes the connection.
func (g *Gate) Enter(conn net.Conn) (*Socket, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	newcomer := newSocket(conn, g.Limits)
	g.sockets = slices.DeleteFunc(g.sockets, func(s *Socket) bool { return s.open.Err() != nil })
	var err error
	if !g.makeRoom(g.Limits.PerAddress, func(s *Socket) bool { return s.network == newcomer.network }) {
		err = fmt.Errorf("%d guests are here from that address already", g.Limits.PerAddress)
	} else if !g.makeRoom(g.Limits.Connections, func(*Socket) bool { return true }) {
		err = fmt.Errorf("%d guests are here already", g.Limits.Connections)
	}
	if err != nil {
		// SSH lets a server say a line before its version. A new socket's buffer takes it without waiting.
		_, _ = fmt.Fprintf(conn, "Castaways is full: %v.\r\n", err)
		return nil, errors.Join(err, newcomer.Close())
	}
	newcomer.arrivals = []*rate.Limiter{g.arrivalsOf(newcomer.network), g.arrivals}
	g.sockets = append(g.sockets, newcomer)
	return newcomer, nil
}

// makeRoom reports whether one more may join the sockets that count. It closes
// the oldest that is not a guest yet, so that idle sockets keep nobody out.
func (g *Gate) makeRoom(limit int, counts func(*Socket) bool) bool {
	count := 0
	for _, s := range g.sockets {
		if counts(s) {
			count++
		}
	}
	if count < limit {
		return true
	}
	oldest := slices.IndexFunc(g.sockets, func(s *Socket) bool { return counts(s) && !s.IsGuest() })
	if oldest < 0 {
		return false
	}
	_ = g.sockets[oldest].Close()
	g.sockets = slices.Delete(g.sockets, oldest, oldest+1)
	return true
}

// arrivalsOf returns a network's limiter, and forgets those of other networks that are full again.
func (g *Gate) arrivalsOf(network netip.Prefix) *rate.Limiter {
	for other, limiter := range g.networkArrivals {
		if limiter.Tokens() >= float64(limiter.Burst()) && other != network {
			delete(g.networkArrivals, other)
		}
	}
	if g.networkArrivals[network] == nil {
		g.networkArrivals[network] = g.Limits.ArrivalsPerAddress.limiter()
	}
	return g.networkArrivals[network]
}

// Socket is a connection that obeys the limits. Its deadlines are set without
// looking for an error, as only a closed connection gives one.
type Socket struct {
	net.Conn
	network  netip.Prefix
	silence  time.Duration
	arrivals []*rate.Limiter // waited for at the first read, so a silent socket uses up no allowance
	bytes    *rate.Limiter
	isGuest  atomic.Bool // the game has started for it

	open       context.Context // ends with Close
	markClosed context.CancelFunc
}

func newSocket(conn net.Conn, limits Limits) *Socket {
	s := &Socket{Conn: conn, silence: limits.Silence, bytes: limits.Bytes.limiter()}
	s.network = networkOf(conn.RemoteAddr())
	s.open, s.markClosed = context.WithCancel(context.Background())
	s.CloseAfter(limits.LoginTime)
	return s
}

// CloseAfter sets how long the socket may stay open from now, in place of any earlier limit.
func (s *Socket) CloseAfter(limit time.Duration) { _ = s.SetReadDeadline(time.Now().Add(limit)) }

// BecomeGuest keeps the socket open for as long as the client sends something now and then.
func (s *Socket) BecomeGuest() {
	s.isGuest.Store(true)
	s.CloseAfter(s.silence)
}

// IsGuest reports whether BecomeGuest has been called.
func (s *Socket) IsGuest() bool { return s.isGuest.Load() }

// Closed returns a channel that is closed with the socket.
func (s *Socket) Closed() <-chan struct{} { return s.open.Done() }

// Read waits whenever the client is over one of its rates.
func (s *Socket) Read(buffer []byte) (int, error) {
	if s.isGuest.Load() {
		s.CloseAfter(s.silence)
	}
	n, err := s.Conn.Read(buffer[:min(len(buffer), s.bytes.Burst())])
	if err != nil {
		_ = s.Close() // which also ends the writes that wait for a dead link
		return n, err
	}
	for _, limiter := range s.arrivals {
		if err := limiter.Wait(s.open); err != nil {
			return 0, err
		}
	}
	s.arrivals = nil
	return n, s.bytes.WaitN(s.open, n)
}

// Write gives up on a client that has stopped reading, whose requests would then not be read either.
func (s *Socket) Write(data []byte) (int, error) {
	_ = s.SetWriteDeadline(time.Now().Add(s.silence))
	n, err := s.Conn.Write(data)
	if err != nil {
		_ = s.Close()
	}
	return n, err
}

// Close also ends a Read that is waiting for its allowance.
func (s *Socket) Close() error {
	s.markClosed()
	return s.Conn.Close()
}

// networkOf returns what counts as one address: an IPv4 address, or an IPv6 /64 network.
func networkOf(address net.Addr) netip.Prefix {
	const oneCustomerBits = 64
	parsed, _ := netip.ParseAddrPort(address.String()) // what is not TCP counts as one address
	ip := parsed.Addr().Unmap()
	network, _ := ip.Prefix(min(ip.BitLen(), oneCustomerBits))
	return network
}
