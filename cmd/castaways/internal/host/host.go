// Package host lets friends join the game with nothing but ssh or a browser. It gives each
// guest who comes through a door a session of their own, and a place in a room.
package host

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
	"github.com/castaways/castaways/cmd/castaways/internal/host/sshd"
	"github.com/castaways/castaways/cmd/castaways/internal/host/web"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/sim"
)

// Defaults and limits of a host.
const (
	DefaultAddress  = ":2222"
	DefaultMaxRooms = 200
	defaultIdleTime = 15 * time.Minute

	invitationLength = 20 // letters of five random bits each
)

// These mean that a door's address is in use, or not this machine's.
var (
	ErrCannotListen    = errors.New("cannot listen")
	ErrCannotServePage = errors.New("cannot serve the page")
)

// Options set up a host.
type Options struct {
	Address   string   // to listen on, as HOST:PORT
	Web       string   // the same for browsers, or empty for none; port 0 is the next after Address's, or else any
	PublicURL *url.URL // where a tunnel or a proxy shows the page, or nil
	Public    bool     // any user name opens or joins a room
	Setup     sim.Setup
	Chart     *chart.Chart // if Setup is a chart's
	FixedMode bool         // guests may not change the mode
	Folder    string       // for the host key, the replays and the guests' preferences

	Limits   door.Limits   // the defaults if zero, as are the next two
	MaxRooms int           // with Public
	IdleTime time.Duration // without a key, outside a round

	// Settings returns the screen on which a guest changes their own.
	Settings func(*profile.Session) screen.Screen
	// Finished and Logf may be nil, and must not wait for anything.
	Finished func(room.Result)
	Logf     func(format string, args ...any)
}

// Host is a running server.
type Host struct {
	Listening   string `json:"listening"`
	Invitation  string `json:"invitation"` // the name of the host's own room
	Fingerprint string `json:"fingerprint"`
	Link        string `json:"link,omitempty"`
	Web         string `json:"web,omitempty"` // where the web door listens

	options Options
	rooms   *room.Registry
	guests  guestBook
	stop    context.CancelFunc
	serving sync.WaitGroup
}

// Start listens, and serves guests until Close.
func Start(options Options) (*Host, error) {
	options.Limits = cmp.Or(options.Limits, door.DefaultLimits())
	options.IdleTime = cmp.Or(options.IdleTime, defaultIdleTime)
	if options.Logf == nil {
		options.Logf = func(string, ...any) {}
	}
	options.Logf = limitLog(options.Logf)
	listener, err := listen(options.Address, ErrCannotListen)
	if err != nil {
		return nil, err
	}
	key, err := sshd.HostKey(filepath.Join(options.Folder, "host_key"))
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	webListener, err := listenBeside(listener, options.Web)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}

	h := &Host{
		Listening:   listener.Addr().String(),
		Invitation:  strings.ToLower(rand.Text()[:invitationLength]),
		Fingerprint: ssh.FingerprintSHA256(key.PublicKey()),
		options:     options,
		guests:      guestBook{folder: filepath.Join(options.Folder, "guests"), limit: maxRememberedGuests},
	}
	h.rooms = room.NewRegistry(room.Options{
		Setup: options.Setup, Chart: options.Chart, FixedMode: options.FixedMode, Settings: options.Settings,
		Folder:   filepath.Join(options.Folder, "replays"),
		MaxRooms: cmp.Or(options.MaxRooms, DefaultMaxRooms),
		Secret:   h.Invitation,
		Finished: options.Finished,
		Logf:     options.Logf,
	})
	hall := &door.Hall{Gate: door.NewGate(options.Limits), Admits: h.admits, Handle: h.serveGuest, Logf: options.Logf}
	var ctx context.Context
	ctx, h.stop = context.WithCancel(context.Background())
	h.serving.Go(func() { (&sshd.Server{Hall: hall, HostKey: key}).Serve(ctx, listener) })
	if webListener != nil {
		h.Web = webListener.Addr().String()
		h.Link = h.link()
		h.serving.Go(func() { (&web.Server{Hall: hall, PublicURL: options.PublicURL}).Serve(ctx, webListener) })
	}
	return h, nil
}

// listen wraps a failure in the given error.
func listen(address string, cannot error) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if failed, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("%w on %s: %w", cannot, address, failed.Err)
	}
	return listener, err
}

// listenBeside returns the web door's listener, or nil for no address.
func listenBeside(first net.Listener, address string) (net.Listener, error) {
	if address == "" {
		return nil, nil
	}
	if name, port, _ := net.SplitHostPort(address); port == "0" {
		next := strconv.Itoa(first.Addr().(*net.TCPAddr).Port + 1)
		if listener, err := net.Listen("tcp", net.JoinHostPort(name, next)); err == nil {
			return listener, nil
		}
	}
	return listen(address, ErrCannotServePage)
}

// Close tells the guests, gives them their terminals back, and records the rounds that were running.
func (h *Host) Close() {
	h.stop()
	h.serving.Wait()
	h.rooms.Close()
}

func (h *Host) admits(user string) bool { return h.options.Public || h.isInvitation(user) }

// isInvitation forgives capitals, as a phone's keyboard adds one.
func (h *Host) isInvitation(user string) bool {
	return subtle.ConstantTimeCompare([]byte(strings.ToLower(user)), []byte(h.Invitation)) == 1
}
