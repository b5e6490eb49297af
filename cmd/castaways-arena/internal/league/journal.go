package league

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// lockWait lets a league that has just been killed finish dying.
const lockWait = time.Second

// journal is a shard's file, open for appending. Each line goes out in one
// write, so a kill can at worst tear the last. Goroutines may share it.
type journal struct {
	lock *flock.Flock
	file *os.File

	hasPlan bool
	update  int // of its last plan

	mutex sync.Mutex
	err   error // after a failed write, another could bury a torn line
}

// journalName differs for each shard, so that shards can share a folder.
func journalName(s jobs.Shard) string {
	if s == jobs.Whole() {
		return "journal.jsonl"
	}
	return fmt.Sprintf("journal-%d-of-%d.jsonl", s.K, s.N)
}

// journalsIn lists the journals of some folders. A file stands for itself.
func journalsIn(dirs []string) (paths []string, _ error) {
	for _, dir := range dirs {
		info, err := os.Stat(dir)
		if err != nil {
			return nil, cli.Usagef("%w", err)
		}
		if !info.IsDir() {
			paths = append(paths, dir)
			continue
		}
		names, _ := fs.Glob(os.DirFS(dir), "journal*.jsonl") // the pattern is sound
		for _, name := range names {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	// Which of two results for one match counts must not hang on the order of arguments.
	slices.Sort(paths)
	return paths, nil
}

// openJournal locks a shard's journal, and mends what a kill may have left.
func openJournal(ctx context.Context, dir string, part jobs.Shard) (_ *journal, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, journalName(part))
	j := &journal{lock: flock.New(filepath.Join(dir, "."+journalName(part)+".lock"))}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	if _, err := j.lock.TryLockContext(ctx, lockWait/20); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another league is writing to %s; let it finish, or choose another --out", path)
	} else if err != nil {
		return nil, err
	}

	if err = j.mend(path); err == nil {
		j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	}
	if err != nil {
		return nil, errors.Join(err, j.lock.Unlock())
	}
	return j, nil
}

// mend cuts a torn line off a journal. One without any match or update is emptied,
// so that a league that failed at once can be tried with other settings.
func (j *journal) mend(path string) error {
	onHeader := func(h header) error {
		j.update, j.hasPlan = h.Update, j.hasPlan || h.Update > 0
		return nil
	}
	whole, err := readJournal(path, onHeader, func(entry) error { j.hasPlan = true; return nil })
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	kind := files.Kind{Name: "a league's journal"}
	if whole == 0 {
		kind.Is = isTornHeader
	}
	if err := files.Check(path, kind); err != nil {
		return err
	}
	if !j.hasPlan {
		whole = 0
	}
	return os.Truncate(path, whole)
}

func isTornHeader(file io.Reader) bool {
	const start = headerStart + `"` + journalFormat
	found, err := io.ReadAll(io.LimitReader(file, int64(len(start))))
	return err == nil && bytes.HasPrefix([]byte(start), found)
}

func (j *journal) append(line any) error {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	if j.err == nil {
		j.err = json.NewEncoder(j.file).Encode(line)
	}
	return j.err
}

func (j *journal) close() error {
	return errors.Join(j.file.Sync(), j.file.Close(), j.lock.Unlock())
}
