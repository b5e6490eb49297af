package host

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/host/door"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/room"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/lang"
)

// Why a guest is sent away.
var (
	errIdle   = errors.New("idle")
	errSilent = errors.New("silent")
)

// serveGuest is a guest's whole stay.
func (h *Host) serveGuest(ctx context.Context, guest *door.Guest) (farewell string, err error) {
	name := guest.Room
	if h.isInvitation(name) {
		name = h.Invitation
	}
	s := profile.New(h.guests.storeOf(guest.Key), lang.LocaleOf(guest.Getenv))
	defer h.guests.noteVisit(guest.Key)
	visit, err := h.rooms.Join(name, s, guest.Key)
	if err != nil {
		h.options.Logf("%s found no place in %s", guest.Address, h.rooms.Label(name))
		return "", err
	}
	defer visit.Leave()
	h.options.Logf("%s joined %s", guest.Address, h.rooms.Label(name))
	defer h.options.Logf("%s left %s", guest.Address, h.rooms.Label(name))

	ctx, sendAway := context.WithCancelCause(ctx)
	defer sendAway(nil)
	go func() { sendAway(h.watch(ctx, guest, visit)) }()
	if err := s.Run(ctx, guest.Terminal, visit); err != nil {
		return "", err
	}
	switch cause := context.Cause(ctx); {
	case errors.Is(cause, door.ErrClosing):
		return s.Words().Phrase("The host has closed the game. Thank you for playing Castaways."), nil
	case errors.Is(cause, errSilent):
		return s.Words().Phrase("Your link was silent for too long. The same line brings you back."), nil
	case errors.Is(cause, errIdle):
		return s.Words().Phrase("You were idle for too long. The same link or line brings you back."), nil
	}
	return s.Words().Phrase("Thank you for playing Castaways."), nil
}

// watch tells the room whether a guest is heard from. It returns why they must go, or nil when ctx ends.
// A silent guest is sent away before their socket closes, so a client that was only stopped wakes to a sound terminal.
func (h *Host) watch(ctx context.Context, guest *door.Guest, visit *room.Visit) error {
	limits := h.options.Limits
	idle := idleness{playing: visit.Playing, lastKey: guest.Terminal.LastKey}
	beat := time.NewTicker(limits.Beat())
	defer beat.Stop()
	for {
		select {
		case <-beat.C:
		case <-ctx.Done():
			return nil
		}
		switch silence := guest.Silence(); {
		case silence >= limits.Silence:
			return errSilent
		case idle.after(limits.Beat()) > h.options.IdleTime:
			return errIdle
		default:
			visit.SetAbsent(silence >= limits.Absence)
		}
	}
}

// idleness counts the beats with neither a key nor a round. The clock would count the host's own sleep too.
type idleness struct {
	playing func() bool
	lastKey func() time.Time

	seenKey time.Time
	lasted  time.Duration
}

// after returns how long it has lasted, after one more beat.
func (i *idleness) after(beat time.Duration) time.Duration {
	i.lasted += beat
	if key := i.lastKey(); i.playing() || !key.Equal(i.seenKey) {
		i.seenKey, i.lasted = key, 0
	}
	return i.lasted
}

// maxRememberedGuests bounds the disk that strangers' keys can fill.
const maxRememberedGuests = 1000

var guestFolderName = regexp.MustCompile(`^[0-9a-f]{64}$`)

// guestBook keeps the preferences of guests who have a public key, in a folder for each.
type guestBook struct {
	folder string
	limit  int
}

// storeOf returns a guest's store, which writes nothing until they change a setting.
func (b guestBook) storeOf(key string) profile.Store {
	if key == "" {
		return profile.Memory()
	}
	name := sha256.Sum256([]byte(key)) // a fingerprint is no file name: it has slashes, and its case matters
	return profile.Store{ConfigDir: filepath.Join(b.folder, hex.EncodeToString(name[:]))}
}

// noteVisit notes a visit, and forgets the guests who have stayed away longest. A
// failure only means that somebody is remembered for longer or shorter.
func (b guestBook) noteVisit(key string) {
	folder := b.storeOf(key).ConfigDir
	if key == "" || os.Chtimes(folder, time.Time{}, time.Now()) != nil {
		return
	}
	files.Newest{Folder: b.folder, Names: guestFolderName, Count: b.limit, Folders: true}.Prune(folder)
}
