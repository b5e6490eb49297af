package scores

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"

	"github.com/castaways/castaways/cmd/castaways/internal/userfile"
	"github.com/castaways/castaways/cmd/internal/textfile"
)

const (
	fileVersion = 1
	lockLimit   = 5 * time.Second // longest wait for another game to finish writing
	lockRetry   = 5 * time.Millisecond
)

var errDamaged = errors.New("is damaged")

// file is the stored table, and what `scores --format json` prints.
type file struct {
	Version int   `json:"version"`
	Rounds  Table `json:"rounds"`
}

// Path returns where the user's scores are kept.
func Path() string { return filepath.Join(xdg.DataHome, "castaways", "scores.json") }

// Load reads the table. Without a file it is empty.
func Load(path string) (Table, error) {
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Table{}, nil
	} else if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return nil, err
	}
	var stored file
	if err == nil {
		// The version is read by itself, as a newer file's rounds may not decode.
		version := struct{ Version *int }{&stored.Version}
		err = cmp.Or(json.Unmarshal([]byte(text), &version), json.Unmarshal([]byte(text), &stored))
	}
	switch {
	case stored.Version > fileVersion:
		return nil, fmt.Errorf("%s has format version %d: it needs a newer version of this program", path, stored.Version)
	case err != nil:
		return nil, fmt.Errorf("%s %w: %w", path, errDamaged, err)
	case stored.Version < 1 || stored.Rounds == nil:
		return nil, fmt.Errorf("%s %w: it must have a version and rounds", path, errDamaged)
	}
	return arranged(stored.Rounds), nil
}

// Receipt says what came of adding a round.
type Receipt struct {
	Place int    // among the ranked rounds, from 1; 0 if it has none
	Aside string // where a damaged file was moved, if it was
}

// Add enters a round. Any number of games may do so at once.
func Add(path string, round Round) (Receipt, error) {
	unlock, err := lock(path)
	if err != nil {
		return Receipt{}, err
	}
	defer unlock()

	var receipt Receipt
	table, err := Load(path)
	if errors.Is(err, errDamaged) {
		receipt.Aside, err = userfile.KeepAside(path)
	}
	if err != nil {
		return Receipt{}, err
	}
	table = arranged(append(table, round))
	content, err := table.json()
	if err == nil {
		err = userfile.Write(path, content)
	}
	if err == nil && round.Ranked() {
		receipt.Place = slices.Index(table, round) + 1
	}
	return receipt, err
}

// lock uses a file of its own, as writing replaces the table's.
func lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockLimit)
	defer cancel()
	guard := flock.New(path + ".lock")
	if _, err := guard.TryLockContext(ctx, lockRetry); err != nil {
		return nil, fmt.Errorf("locking %s: %w", path, err)
	}
	return func() { _ = guard.Unlock() }, nil // the lock ends with the process at the latest
}

func (t Table) json() ([]byte, error) {
	content, err := json.MarshalIndent(file{fileVersion, t}, "", "  ")
	return append(content, '\n'), err
}
