package door

import (
	"context"
	"errors"
	"net"
	"runtime/debug"
	"time"

	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

const (
	// acceptPause lets a shortage of file descriptors pass.
	acceptPause  = 100 * time.Millisecond
	maxRoomBytes = 255
)

var errFault = errors.New("the game has met a fault of its own; please join again")

// Hall is what all of a host's doors open onto.
type Hall struct {
	Gate *Gate
	// Admits reports whether a room of some name may be entered.
	Admits func(room string) bool
	Handle Handler
	// Logf must not wait for anything.
	Logf func(format string, args ...any)

	Terminals terminal.Cache
}

// Accept returns the next connection that passes the gate, or an error once the listener is closed.
// Those that do not pass are sent a refusal, which puts a sentence in the door's own protocol.
func (h *Hall) Accept(listener net.Listener, refusal func(reason string) []byte) (*Socket, error) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil, err
		} else if err != nil {
			h.Logf("cannot accept a connection: %v", err)
			time.Sleep(acceptPause)
			continue
		}
		socket, err := h.Gate.Enter(conn)
		if err == nil {
			return socket, nil
		}
		h.Logf("%s was turned away: %v", conn.RemoteAddr(), err)
		h.Gate.TurnAway(conn, refusal("Castaways is full: "+err.Error()+"."))
	}
}

// Welcomes takes a connection's one guess at a room's name.
func (h *Hall) Welcomes(room string, from net.Addr) bool {
	welcome := len(room) <= maxRoomBytes && h.Admits(room)
	if !welcome {
		h.Logf("%s was refused: no room has that name", from)
	}
	return welcome
}

// Receive calls Handle, and makes an error of its panic.
func (h *Hall) Receive(ctx context.Context, guest *Guest) (farewell string, err error) {
	err = errFault // unless Handle returns
	defer h.LogPanic(guest.Address)
	return h.Handle(ctx, guest)
}

// LogPanic is deferred, to keep a panic to the connection that it happened on.
func (h *Hall) LogPanic(address net.Addr) {
	if problem := recover(); problem != nil {
		h.Logf("%s: panic: %v\n%s", address, problem, debug.Stack())
	}
}
