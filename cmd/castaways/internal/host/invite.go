package host

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"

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

// reachable returns the address at which friends reach a listener.
func reachable(listening string) netip.AddrPort {
	address := netip.MustParseAddrPort(listening)
	if address.Addr().IsUnspecified() {
		return netip.AddrPortFrom(thisMachine().bestAddress(), address.Port())
	}
	return address
}

// link has the invitation as its fragment, which a browser never sends in a request.
func (h *Host) link() string {
	link := *cmp.Or(h.options.PublicURL, &url.URL{Scheme: "http", Host: reachable(h.Web).String()})
	link.Path, link.Fragment = cmp.Or(link.Path, "/"), h.Invitation
	return link.String()
}

func (h *Host) sshLine() string {
	address := reachable(h.Listening)
	port := fmt.Sprintf("-p %d ", address.Port())
	if address.Port() == sshPort {
		port = ""
	}
	// The alias has ssh file the key under a name of its own, so another host at this address is no alarm.
	// It comes last, so the line still works if a narrow window wraps it and only the first row is copied.
	alias := sha256.Sum256([]byte(h.Fingerprint))
	return fmt.Sprintf("ssh %s%s@%s -o HostKeyAlias=%x", port, h.Invitation, address.Addr(), alias[:4])
}

// reach says who can use the link, or without one the ssh line.
func (h *Host) reach(words *lang.Words) string {
	switch listening := cmp.Or(h.Web, h.Listening); {
	case h.options.PublicURL != nil:
		return words.Phrase("Your tunnel or proxy must lead to %s.", h.Web)
	case reachable(listening).Addr().IsLoopback():
		return words.Phrase("It works on this machine only; others need a forwarded port or a tunnel.")
	case netip.MustParseAddrPort(listening).Addr().IsUnspecified() && thisMachine().behindWSL():
		return words.Phrase("WSL hides this address from other machines.") + " " +
			words.Phrase("Host from Windows, or set networkingMode=mirrored in .wslconfig and open the firewall.")
	}
	return words.Phrase("Outside your network they need a forwarded port or a tunnel.")
}

// Instructions returns what to send, and what its sender must know.
func (h *Host) Instructions(words *lang.Words) room.Invitation {
	invitation := room.Invitation{
		Heading: words.Phrase("Send your friends this line:"),
		Link:    h.Link, Command: h.sshLine(), Notes: []string{h.reach(words)},
	}
	if h.Link != "" {
		invitation.Heading = words.Phrase("Send your friends this link, or the line for a terminal:")
	}
	if h.options.Public {
		other := words.Phrase("Any other name before the @ opens or joins another room.")
		if h.Link != "" {
			other = words.Phrase("Any other name after the # or before the @ opens or joins another room.")
		}
		invitation.Notes = append(invitation.Notes, other)
	}
	invitation.Notes = append(invitation.Notes, words.Phrase("Host key: %s", h.Fingerprint))
	return invitation
}
