package door

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Socket is a connection that obeys the limits. It counts time in beats, and not by the clock:
// a host that has slept for an hour has had one beat, so its sleep counts against nobody.
type Socket struct {
	net.Conn
	network  netip.Prefix
	limits   Limits
	arrivals []*rate.Limiter // waited for at the first read, so a silent socket uses up no allowance
	bytes    *rate.Limiter

	open       context.Context // ends with Close
	markClosed context.CancelFunc

	mutex   sync.Mutex
	isGuest bool          // the game has started for it
	silent  time.Duration // since a guest was heard from, or anybody else came
	writing bool
	blocked time.Duration // for which that write has waited
}

func newSocket(conn net.Conn, limits Limits) *Socket {
	s := &Socket{Conn: conn, network: networkOf(conn.RemoteAddr()), limits: limits, bytes: limits.Bytes.limiter()}
	s.open, s.markClosed = context.WithCancel(context.Background())
	go s.keepTime()
	return s
}

// keepTime closes the socket when its time is up.
func (s *Socket) keepTime() {
	defer s.Close()
	beat := time.NewTicker(s.limits.Beat())
	defer beat.Stop()
	for {
		select {
		case <-beat.C:
			if s.age() {
				return
			}
		case <-s.open.Done():
			return
		}
	}
}

func (s *Socket) age() (timeIsUp bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.silent += s.limits.Beat()
	if s.writing {
		s.blocked += s.limits.Beat()
	}
	if s.isGuest { // whose session ends first, and needs a moment to restore their terminal
		return max(s.silent, s.blocked) >= s.limits.Silence+s.limits.LeaveTime
	}
	return s.silent >= s.limits.LoginTime
}

func (s *Socket) note(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
}

// BecomeGuest keeps the socket open for as long as the client sends something now and then.
func (s *Socket) BecomeGuest() { s.note(func() { s.isGuest, s.silent = true, 0 }) }

// IsGuest reports whether BecomeGuest has been called.
func (s *Socket) IsGuest() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.isGuest
}

// Silence returns for how long a guest has sent nothing, or has read nothing.
func (s *Socket) Silence() time.Duration {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return max(s.silent, s.blocked)
}

// Closed returns a channel that is closed with the socket.
func (s *Socket) Closed() <-chan struct{} { return s.open.Done() }

// Read waits whenever the client is over one of its rates.
func (s *Socket) Read(buffer []byte) (int, error) {
	n, err := s.Conn.Read(buffer[:min(len(buffer), s.bytes.Burst())])
	if errors.Is(err, os.ErrDeadlineExceeded) { // which is how an HTTP server calls off a read
		return n, err
	} else if err != nil {
		_ = s.Close() // which also ends the writes that wait for a dead link
		return n, err
	}
	if s.IsGuest() {
		s.note(func() { s.silent = 0 })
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
	s.note(func() { s.writing = true })
	defer s.note(func() { s.writing, s.blocked = false, 0 })
	n, err := s.Conn.Write(data)
	if err != nil {
		_ = s.Close()
	}
	return n, err
}

// CloseWrite lets a client that is still sending read a refusal to its end.
func (s *Socket) CloseWrite() error {
	if conn, isTCP := s.Conn.(*net.TCPConn); isTCP {
		return conn.CloseWrite()
	}
	return nil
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
