//go:build unix

package sshtest

import (
	"bytes"
	"context"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Link carries connections to a server, and queues what it cannot carry yet.
type Link struct {
	Address string // to dial instead of the server's

	bytesPerSecond int
	roundTrip      time.Duration
	flow           sync.RWMutex
}

// NewLink listens on loopback until the test ends.
func NewLink(tb testing.TB, server string, bytesPerSecond int, roundTrip time.Duration) *Link {
	tb.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = listener.Close() })
	l := &Link{Address: listener.Addr().String(), bytesPerSecond: bytesPerSecond, roundTrip: roundTrip}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, err := net.Dial("tcp", server)
			if err != nil {
				_ = near.Close()
				continue
			}
			context.AfterFunc(tb.Context(), func() { _ = far.Close() })
			go l.carry(far, near)
			go l.carry(near, far)
		}
	}()
	return l
}

// Cut lets nothing through until mend is called, and tells neither end.
func (l *Link) Cut() (mend func()) {
	l.flow.Lock()
	return l.flow.Unlock
}

type packet struct {
	data    []byte
	arrives time.Time
}

func (l *Link) carry(to, from net.Conn) {
	const packetBytes, queueLength = 1400, 1 << 14
	queue := make(chan packet, queueLength)
	defer close(queue)
	go func() {
		defer to.Close()
		for p := range queue {
			time.Sleep(time.Until(p.arrives))
			l.flow.RLock()
			_, _ = to.Write(p.data) // a failure shows up as the other direction's end
			l.flow.RUnlock()
		}
	}()
	var busyUntil time.Time
	buffer := make([]byte, packetBytes)
	for n, err := from.Read(buffer); err == nil; n, err = from.Read(buffer) {
		sending := time.Duration(n) * time.Second / time.Duration(l.bytesPerSecond)
		busyUntil = time.Now().Add(max(time.Until(busyUntil), 0) + sending)
		queue <- packet{bytes.Clone(buffer[:n]), busyUntil.Add(l.roundTrip / 2)}
	}
}
