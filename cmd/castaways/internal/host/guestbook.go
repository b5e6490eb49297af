package host

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
)

// maxRememberedGuests bounds the disk that strangers' keys can fill.
const maxRememberedGuests = 1000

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
	name := sha256.Sum256([]byte(key)) // a fingerprint has slashes, and tells capitals apart
	return profile.Store{ConfigDir: filepath.Join(b.folder, hex.EncodeToString(name[:]))}
}

// noteVisit notes a visit, and forgets the guests who have stayed away longest. A
// failure only means that somebody is remembered for longer or shorter.
func (b guestBook) noteVisit(key string) {
	if key == "" || os.Chtimes(b.storeOf(key).ConfigDir, time.Time{}, time.Now()) != nil {
		return
	}
	entries, _ := os.ReadDir(b.folder)
	if len(entries) <= b.limit {
		return
	}
	var guests []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && len(entry.Name()) == hex.EncodedLen(sha256.Size) {
			guests = append(guests, info)
		}
	}
	slices.SortFunc(guests, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, guest := range guests[min(b.limit, len(guests)):] {
		_ = os.RemoveAll(filepath.Join(b.folder, guest.Name()))
	}
}
