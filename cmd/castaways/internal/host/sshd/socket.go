package sshd

import (
	"context"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// socket is a connection that obeys the limits. Its deadlines are set without
// looking for an error, as only a closed connection gives one.
type socket struct {
	net.Conn
	network  netip.Prefix
	silence  time.Duration
	arrivals []*rate.Limiter // to wait for, once it has spoken
	bytes    *rate.Limiter
	isGuest  atomic.Bool // the game has started for it

	open       context.Context // ends with Close
	markClosed context.CancelFunc
}

func newSocket(conn net.Conn, limits Limits) *socket {
	s := &socket{Conn: conn, silence: limits.Silence, bytes: limits.Bytes.limiter()}
	s.network = networkOf(conn.RemoteAddr())
	s.open, s.markClosed = context.WithCancel(context.Background())
	s.closeAfter(limits.LoginTime)
	return s
}

// closeAfter sets how long it may go on, in place of the time that it had.
func (s *socket) closeAfter(limit time.Duration) { _ = s.SetReadDeadline(time.Now().Add(limit)) }

// becomeGuest lets it stay for as long as it is heard from.
func (s *socket) becomeGuest() {
	s.isGuest.Store(true)
	s.closeAfter(s.silence)
}

func (s *socket) Read(buffer []byte) (int, error) {
	if s.isGuest.Load() {
		s.closeAfter(s.silence)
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
func (s *socket) Write(data []byte) (int, error) {
	_ = s.SetWriteDeadline(time.Now().Add(s.silence))
	n, err := s.Conn.Write(data)
	if err != nil {
		_ = s.Close()
	}
	return n, err
}

func (s *socket) Close() error {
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
