package sshd

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"

	"golang.org/x/time/rate"
)

// door keeps count of the connections. It belongs to the goroutine that accepts them.
type door struct {
	limits          Limits
	sockets         []*socket // the oldest first
	arrivals        *rate.Limiter
	networkArrivals map[netip.Prefix]*rate.Limiter
}

func newDoor(limits Limits) *door {
	return &door{
		limits: limits, arrivals: limits.Arrivals.limiter(), networkArrivals: map[netip.Prefix]*rate.Limiter{},
	}
}

// enter counts a connection in, or closes it.
func (d *door) enter(conn net.Conn) (*socket, error) {
	newcomer := newSocket(conn, d.limits)
	d.sockets = slices.DeleteFunc(d.sockets, func(s *socket) bool { return s.open.Err() != nil })
	var err error
	if !d.makeRoom(d.limits.PerAddress, func(s *socket) bool { return s.network == newcomer.network }) {
		err = fmt.Errorf("%d guests are here from that address already", d.limits.PerAddress)
	} else if !d.makeRoom(d.limits.Connections, func(*socket) bool { return true }) {
		err = fmt.Errorf("%d guests are here already", d.limits.Connections)
	}
	if err != nil {
		// SSH lets a server say a line before its version. A new socket has room for it.
		_, _ = fmt.Fprintf(conn, "Castaways is full: %v.\r\n", err)
		return nil, errors.Join(err, newcomer.Close())
	}
	newcomer.arrivals = []*rate.Limiter{d.arrivalsOf(newcomer.network), d.arrivals}
	d.sockets = append(d.sockets, newcomer)
	return newcomer, nil
}

// makeRoom reports whether one more may join the sockets that count. It closes
// the oldest that is not a guest yet, so that idle sockets keep nobody out.
func (d *door) makeRoom(limit int, counts func(*socket) bool) bool {
	count := 0
	for _, s := range d.sockets {
		if counts(s) {
			count++
		}
	}
	if count < limit {
		return true
	}
	oldest := slices.IndexFunc(d.sockets, func(s *socket) bool { return counts(s) && !s.isGuest.Load() })
	if oldest < 0 {
		return false
	}
	_ = d.sockets[oldest].Close()
	d.sockets = slices.Delete(d.sockets, oldest, oldest+1)
	return true
}

// arrivalsOf returns a network's limiter, and forgets the others whose allowance is whole again.
func (d *door) arrivalsOf(network netip.Prefix) *rate.Limiter {
	for other, limiter := range d.networkArrivals {
		if limiter.Tokens() >= float64(limiter.Burst()) && other != network {
			delete(d.networkArrivals, other)
		}
	}
	if d.networkArrivals[network] == nil {
		d.networkArrivals[network] = d.limits.ArrivalsPerAddress.limiter()
	}
	return d.networkArrivals[network]
}
