// Package door holds what every way of reaching a host has in common: the limits, the
// [Gate] that admits connections within them, and the [Guest] that a connection becomes.
package door

import (
	"context"
	"errors"
	"net"
	"time"

	"golang.org/x/time/rate"

	"github.com/castaways/castaways/cmd/internal/tui/screen"
)

// ErrClosing is the cause with which a guest's context ends when the server does.
var ErrClosing = errors.New("the server is closing")

// Guest is somebody who has been let in, and has a terminal.
type Guest struct {
	Room     string // its name as it was sent: any bytes
	Key      string // what proves who they are, as KIND:TEXT, such as an SSH key's fingerprint; or empty
	Address  net.Addr
	Getenv   func(name string) string // of the few variables that describe a terminal and a language
	Terminal Terminal
	Silence  func() time.Duration // their [Socket]'s
}

// Terminal is a guest's window and keyboard.
type Terminal interface {
	screen.Driver
	// LastKey returns when a key was last pressed.
	LastKey() time.Time
}

// Handler uses a guest's terminal until they leave or ctx ends.
// Its farewell, or else its error, is shown on the restored terminal.
type Handler func(ctx context.Context, guest *Guest) (farewell string, err error)

// Limits bound what strangers can cost. Past a rate they wait, and past a count they are refused.
type Limits struct {
	Connections int // at once, in all
	PerAddress  int // at once, from one IPv4 address or IPv6 /64 network

	// New connections. As each has one guess at a room's name, these bound the guesses too.
	Arrivals, ArrivalsPerAddress Rate
	// What one connection may send: keys, resizes and all else.
	Bytes Rate

	LoginTime time.Duration // until the game starts; a person may be reading their client's questions
	Absence   time.Duration // of silence, after which a rival rows; a live link answers a ping each second
	Silence   time.Duration // after which a link is dead
	LeaveTime time.Duration // for which a link may hold up the end of a session
}

// Beat returns the step in which the times are counted.
func (l Limits) Beat() time.Duration { return min(time.Second, l.LoginTime, l.Absence, l.Silence) }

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
		Absence:            5 * time.Second,
		Silence:            2 * time.Minute,
		LeaveTime:          3 * time.Second,
	}
}
