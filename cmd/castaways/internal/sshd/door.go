package sshd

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

// MaxUserBytes is the longest user name.
const MaxUserBytes = 255

// Limits bound what strangers can cost. Past a rate they wait, and past a count they are refused.
type Limits struct {
	Connections int // at once, in all
	PerAddress  int // at once, from one IPv4 address or IPv6 /64 network

	// New connections, which are also the guesses of a user name.
	Arrivals, ArrivalsPerAddress Rate
	// What one connection may send: keys, resizes and all else.
	Bytes Rate

	LoginTime time.Duration // a person may be reading the host key's fingerprint
	SetupTime time.Duration // from the login to the request for a terminal
	Silence   time.Duration // after which a link is dead; a live one answers a ping each second
}

// Rate is so many at once, and then so many a second.
type Rate struct{ Burst, PerSecond int }

func (r Rate) limiter() *rate.Limiter { return rate.NewLimiter(rate.Limit(r.PerSecond), r.Burst) }

// DefaultLimits admit two classes of 60 behind one address.
func DefaultLimits() Limits {
	return Limits{
		Connections:        500,
		PerAddress:         128,
		Arrivals:           Rate{Burst: 500, PerSecond: 100},
		ArrivalsPerAddress: Rate{Burst: 200, PerSecond: 20},
		Bytes:              Rate{Burst: 1 << 20, PerSecond: 64 << 10},
		LoginTime:          2 * time.Minute,
		SetupTime:          10 * time.Second,
		Silence:            13 * time.Second,
	}
}

// door keeps count of the connections.
type door struct {
	limits   Limits
	arrivals *rate.Limiter

	mutex      sync.Mutex
	entrants   []*entrant // the oldest first
	ofNetworks map[netip.Prefix]*rate.Limiter
}

func newDoor(limits Limits) *door {
	return &door{limits: limits, arrivals: limits.Arrivals.limiter(), ofNetworks: map[netip.Prefix]*rate.Limiter{}}
}

// enter counts a connection in, or closes it.
func (d *door) enter(socket net.Conn) (*entrant, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	network := networkOf(socket.RemoteAddr())
	d.entrants = slices.DeleteFunc(d.entrants, func(e *entrant) bool { return e.open.Err() != nil })
	var err error
	if !d.makeRoom(d.limits.PerAddress, func(e *entrant) bool { return e.network == network }) {
		err = fmt.Errorf("%d guests are here from that address already", d.limits.PerAddress)
	} else if !d.makeRoom(d.limits.Connections, func(*entrant) bool { return true }) {
		err = fmt.Errorf("%d guests are here already", d.limits.Connections)
	}
	if err != nil {
		// SSH lets a server say a line before its version. A new socket has room for it.
		_, _ = fmt.Fprintf(socket, "Castaways is full: %v.\r\n", err)
		return nil, errors.Join(err, socket.Close())
	}

	e := &entrant{Conn: socket, network: network, writeLimit: d.limits.Silence, bytes: d.limits.Bytes.limiter()}
	e.turns = []*rate.Limiter{d.arrivalsOf(network), d.arrivals}
	e.open, e.shut = context.WithCancel(context.Background())
	e.mustStartWithin(d.limits.LoginTime)
	d.entrants = append(d.entrants, e)
	return e, nil
}

// makeRoom reports whether one more may join some of the entrants. It sends away
// the oldest who is not a guest yet, so that idle sockets keep nobody out.
func (d *door) makeRoom(limit int, counts func(*entrant) bool) bool {
	count := 0
	for _, e := range d.entrants {
		if counts(e) {
			count++
		}
	}
	if count < limit {
		return true
	}
	oldest := slices.IndexFunc(d.entrants, func(e *entrant) bool { return counts(e) && e.silence.Load() == 0 })
	if oldest >= 0 {
		_ = d.entrants[oldest].Close()
		d.entrants = slices.Delete(d.entrants, oldest, oldest+1)
	}
	return oldest >= 0
}

// arrivalsOf forgets the networks whose allowance is whole again.
func (d *door) arrivalsOf(network netip.Prefix) *rate.Limiter {
	for other, limiter := range d.ofNetworks {
		if limiter.Tokens() >= float64(limiter.Burst()) && other != network {
			delete(d.ofNetworks, other)
		}
	}
	if d.ofNetworks[network] == nil {
		d.ofNetworks[network] = d.limits.ArrivalsPerAddress.limiter()
	}
	return d.ofNetworks[network]
}

func networkOf(address net.Addr) netip.Prefix {
	const oneCustomerBits = 64
	parsed, _ := netip.ParseAddrPort(address.String()) // what is not TCP counts as one address
	ip := parsed.Addr().Unmap()
	network, _ := ip.Prefix(min(ip.BitLen(), oneCustomerBits))
	return network
}

// entrant is a socket that obeys the limits.
type entrant struct {
	net.Conn
	network    netip.Prefix
	writeLimit time.Duration
	turns      []*rate.Limiter // to wait for, once it has spoken
	bytes      *rate.Limiter
	silence    atomic.Int64 // the Duration that it may be silent for; 0 until it is a guest
	open       context.Context
	shut       context.CancelFunc
}

// mustStartWithin bounds the time until it is a guest. Setting a deadline fails only on a closed socket.
func (e *entrant) mustStartWithin(limit time.Duration) { _ = e.SetReadDeadline(time.Now().Add(limit)) }

// becomeGuest lets it stay for as long as it is heard from.
func (e *entrant) becomeGuest(silence time.Duration) {
	e.silence.Store(int64(silence))
	_ = e.SetReadDeadline(time.Now().Add(silence))
}

func (e *entrant) Read(buffer []byte) (int, error) {
	if silence := e.silence.Load(); silence > 0 {
		_ = e.SetReadDeadline(time.Now().Add(time.Duration(silence)))
	}
	n, err := e.Conn.Read(buffer[:min(len(buffer), e.bytes.Burst())])
	if err != nil {
		_ = e.Close() // which also ends the writes that wait for a dead link
		return n, err
	}
	for ; len(e.turns) > 0; e.turns = e.turns[1:] {
		if err := e.turns[0].Wait(e.open); err != nil {
			return 0, err
		}
	}
	return n, e.bytes.WaitN(e.open, n)
}

// Write gives up on a client that has stopped reading, whose requests would then not be read either.
func (e *entrant) Write(data []byte) (int, error) {
	_ = e.SetWriteDeadline(time.Now().Add(e.writeLimit))
	n, err := e.Conn.Write(data)
	if err != nil {
		_ = e.Close()
	}
	return n, err
}

func (e *entrant) Close() error {
	e.shut()
	return e.Conn.Close()
}
