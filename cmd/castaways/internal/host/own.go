package host

import (
	"errors"
	"net"
	"path/filepath"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

// ownIdentity is no key's fingerprint, so no guest can claim the host's seat.
const ownIdentity = "host"

// FolderOf returns where a user's host keeps its files.
func FolderOf(store profile.Store) string { return filepath.Join(store.DataDir, "host") }

// Invite starts a host for the menu, on another port if its own is taken, and joins it.
func Invite(s *profile.Session, options Options) (screen.Screen, error) {
	h, err := Start(options)
	if errors.Is(err, ErrCannotListen) {
		name, _, _ := net.SplitHostPort(options.Address) // which ParseAddress has checked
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
		// Nobody can pause the others, as the host's Ctrl-Z would.
		if local, ok := loop.Driver.(*terminal.Local); ok {
			v.allowStop = local.KeepRunning()
		}
	case screen.Closed:
		v.host.Close()
		v.allowStop()
	}
}
