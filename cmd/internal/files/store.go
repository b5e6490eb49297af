package files

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockLimit = 5 * time.Second // longest wait for another game to finish writing
	lockRetry = 5 * time.Millisecond
)

// stored replaces any older file, as only the program chooses these paths.
var stored = Kind{Name: "a file of the game's", Private: true}

// Store replaces a file all at once. If it is a link, its target is replaced.
func Store(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return Write(path, stored, content)
}

// KeepAside copies a file that is about to be replaced to the first free name of
// path.LABEL-1, path.LABEL-2 and so on, and returns that name. A link stays a link.
func KeepAside(path, label string) (aside string, err error) {
	if err := Check(path, stored); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		aside = fmt.Sprintf("%s.%s-%d", path, label, n)
		if _, err := os.Lstat(aside); err != nil {
			break
		}
	}
	if err := Copy(aside, path); err != nil {
		return "", err
	}
	return aside, nil
}

// Copy replaces one file with the content of another.
func Copy(to, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if info, err := source.Stat(); err != nil || !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", from)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	target, err := Create(to, stored)
	if err != nil {
		return err
	}
	defer target.Discard()
	if _, err := io.Copy(target, source); err != nil {
		return err
	}
	return target.Commit()
}

// Lock waits until no other game is changing a stored file, and clears away the drafts of any that was
// killed while it did. It uses a file of its own, as writing replaces the one that it guards.
func Lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockLimit)
	defer cancel()
	guard := flock.New(path + ".lock")
	if _, err := guard.TryLockContext(ctx, lockRetry); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another game has kept %s locked for %v", path, lockLimit)
	} else if err != nil {
		return nil, err
	}
	target := follow(path)
	clearDrafts(filepath.Dir(target), func(name string) bool { return name == filepath.Base(target) })
	return func() { _ = guard.Unlock() }, nil // the lock ends with the process at the latest
}

// clearDrafts removes what openBeside has left of some of a folder's files. It is only for stored ones:
// beside a path that the user chose, a draft may be all that there is of a round.
func clearDrafts(folder string, of func(name string) bool) {
	entries, _ := os.ReadDir(folder) // what is missed is tried again next time
	for _, entry := range entries {
		name, number, _ := strings.Cut(entry.Name(), draftMark)
		if _, err := strconv.ParseUint(number, 10, 32); err == nil && entry.Type().IsRegular() && of(name) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
