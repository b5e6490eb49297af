package door

import (
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// maxRefusals is how many refused connections at once are given the time to read why.
const maxRefusals = 64

// Gate counts a host's connections, by whichever door they come. Any goroutine may use it.
type Gate struct {
	Limits Limits // read only

	refusals chan struct{} // has a token for each that is being turned away

	mutex           sync.Mutex
	sockets         []*Socket // the oldest first
	arrivals        *rate.Limiter
	networkArrivals map[netip.Prefix]*rate.Limiter
}

// NewGate returns a gate that nobody has passed.
func NewGate(limits Limits) *Gate {
	return &Gate{
		Limits: limits, refusals: make(chan struct{}, maxRefusals),
		arrivals: limits.Arrivals.limiter(), networkArrivals: map[netip.Prefix]*rate.Limiter{},
	}
}

// Enter counts a connection in. If there is no room, the error is a sentence for [Gate.TurnAway].
func (g *Gate) Enter(conn net.Conn) (*Socket, error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.sockets = slices.DeleteFunc(g.sockets, func(s *Socket) bool { return s.open.Err() != nil })
	network := networkOf(conn.RemoteAddr())
	if !g.makeRoom(g.Limits.PerAddress, func(s *Socket) bool { return s.network == network }) {
		return nil, fmt.Errorf("%d guests are here from that address already", g.Limits.PerAddress)
	}
	if !g.makeRoom(g.Limits.Connections, func(*Socket) bool { return true }) {
		return nil, fmt.Errorf("%d guests are here already", g.Limits.Connections)
	}
	newcomer := newSocket(conn, g.Limits)
	newcomer.arrivals = []*rate.Limiter{g.arrivalsOf(newcomer.network), g.arrivals}
	g.sockets = append(g.sockets, newcomer)
	return newcomer, nil
}

// TurnAway sends a refusal in the door's own protocol, and closes the connection. It does not wait.
func (g *Gate) TurnAway(conn net.Conn, refusal []byte) {
	select {
	case g.refusals <- struct{}{}:
		go func() {
			g.refuse(conn, refusal)
			<-g.refusals
		}()
	default:
		_, _ = conn.Write(refusal) // a new socket's buffer takes it at once
		_ = conn.Close()
	}
}

func (g *Gate) refuse(conn net.Conn, refusal []byte) {
	const timeToSpeak, longestGreeting = time.Second, 64 << 10
	defer conn.Close()
	// An HTTP client drops an answer that comes before its request, but an SSH client may wait to be greeted.
	_ = conn.SetReadDeadline(time.Now().Add(timeToSpeak))
	_, _ = io.CopyN(io.Discard, conn, 1)
	_, _ = conn.Write(refusal)
	// The client hangs up first, as closing on its unread greeting would lose the refusal.
	_ = conn.SetReadDeadline(time.Now().Add(g.Limits.LeaveTime))
	_, _ = io.CopyN(io.Discard, conn, longestGreeting)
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
