package host

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"net/netip"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

const (
	ownIdentity = "host" // no key has this fingerprint, so no guest can claim the host's seat
	sshPort     = 22
)

// Invite starts a host for the menu, on another port if its own is taken, and joins it.
func Invite(s *profile.Session, options Options) (screen.Screen, error) {
	h, err := Start(options)
	if errors.Is(err, ErrCannotListen) {
		name, _, _ := net.SplitHostPort(options.Address) // without a name, it is every interface
		options.Address = net.JoinHostPort(name, "0")
		h, err = Start(options)
	}
	if err != nil {
		return nil, err
	}
	return h.Join(s)
}

// Join returns the screen on which the host plays. When that closes, so does the server.
func (h *Host) Join(s *profile.Session) (screen.Screen, error) {
	visit, err := h.rooms.Join(h.Invitation, s, ownIdentity)
	if err != nil {
		h.Close()
		return nil, err
	}
	return &ownVisit{Visit: visit.Invite(h.Instructions(s.Words())), host: h, allowStop: func() {}}, nil
}

// ownVisit is the host's own visit. The server ends with it.
type ownVisit struct {
	*room.Visit
	host      *Host
	allowStop func() // turns Ctrl-Z on again
}

func (v *ownVisit) Update(loop *screen.Loop, message screen.Message) {
	v.Visit.Update(loop, message)
	switch message.(type) {
	case screen.Opened:
		loop.AllowSelection(true) // of the line to send
		// The host's Ctrl-Z would stop the game for everybody.
		if local, ok := loop.Driver.(*terminal.Local); ok {
			v.allowStop = local.KeepRunning()
		}
	case screen.Closed:
		v.host.Close()
		v.allowStop()
	}
}

// Instructions returns the line to send, and what its sender must know.
func (h *Host) Instructions(words *lang.Words) []string {
	listening := netip.MustParseAddrPort(h.Listening)
	address, reach := listening.Addr(), words.Phrase("Outside your network they need a forwarded port or a tunnel.")
	if address.IsUnspecified() {
		own := thisMachine()
		address = own.bestAddress()
		if own.behindWSL() {
			reach = words.Phrase("WSL hides this address from other machines.") + " " +
				words.Phrase("Host from Windows, or set networkingMode=mirrored in .wslconfig and open the firewall.")
		}
	}
	if address.IsLoopback() {
		reach = words.Phrase("It works on this machine only; others need a forwarded port or a tunnel.")
	}
	port := fmt.Sprintf("-p %d ", listening.Port())
	if listening.Port() == sshPort {
		port = ""
	}
	// The alias has ssh file the key under a name of its own, so another host at this address is no alarm.
	// It comes last, so the line still works if a narrow window wraps it and only the first row is copied.
	alias := sha256.Sum256([]byte(h.Fingerprint))
	line := fmt.Sprintf("ssh %s%s@%s -o HostKeyAlias=%x", port, h.Invitation, address, alias[:4])
	lines := []string{words.Phrase("Send your friends this line:"), line, reach}
	if h.options.Public {
		lines = append(lines, words.Phrase("Any other name before the @ opens or joins another room."))
	}
	return append(lines, words.Phrase("Host key: %s", h.Fingerprint))
}
