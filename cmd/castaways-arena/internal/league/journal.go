package league

import (
	"bufio"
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

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/cli"
	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

// lockWait is how long a league that has just been killed may take to release its lock.
const lockWait = time.Second

// journal is a shard's file, open for appending. Each line goes out in one
// write, so a kill can at worst tear the last. Goroutines may share it.
type journal struct {
	lock *flock.Flock
	file *os.File

	hasPlan bool
	update  int // of its last plan

	mutex sync.Mutex
	err   error // of the first failed write; none follows, so that a torn line stays the last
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
	// Which of two results for one match counts must not depend on the order of arguments.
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

const (
	journalFormat = "castaways-league"
	firstVersion  = 1
	newestVersion = 3 // 2 added updates and references; 3 the edition, the build limit, students and courses
	headerStart   = `{"format":`
	maxLineBytes  = 16 << 20
)

// header is a journal's first line, and comes again with each update.
type header struct {
	Format  string     `json:"format"`
	Version int        `json:"version"`
	Shard   jobs.Shard `json:"shard"`
	Update  int        `json:"update,omitempty"` // how many came before
	Secret  string     `json:"secret,omitempty"` // the key to the students' pseudonyms
	plan
}

// entry is any other line: one finished match.
type entry struct {
	Match   int              `json:"match"`
	Map     string           `json:"map"`
	Seed    uint64           `json:"seed"`
	Players []referee.Result `json:"players"`
	Course  uint32           `json:"course,omitempty"`    // the same for matches that went the same way
	Replay  string           `json:"recording,omitempty"` // below the journal's folder
}

// readJournal hands over each whole line, and returns how many bytes they take.
// Without onEntry it reads only the headers.
func readJournal(path string, onHeader func(header) error, onEntry func(entry) error) (whole int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()

	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLineBytes)
	lines.Split(wholeLines)
	begun := false
	for number := 1; lines.Scan(); number++ {
		whole += int64(len(lines.Bytes()))
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		if !begun || bytes.HasPrefix(line, []byte(headerStart)) {
			begun, err = true, readHeader(line, onHeader)
		} else if onEntry != nil {
			err = readEntry(line, onEntry)
		}
		if err != nil {
			return 0, fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return 0, fmt.Errorf("%s: %w", path, err)
	}
	return whole, nil
}

// wholeLines splits as bufio.ScanLines does, but keeps each newline, and drops
// a last line that has none.
func wholeLines(data []byte, _ bool) (advance int, line []byte, err error) {
	if end := bytes.IndexByte(data, '\n') + 1; end > 0 {
		return end, data[:end], nil
	}
	return 0, nil, nil
}

func readHeader(line []byte, onHeader func(header) error) error {
	h := header{Shard: jobs.Whole()}
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format != journalFormat:
		return errors.New("not a league's journal, or not saved as UTF-8")
	case h.Version < firstVersion || h.Version > newestVersion:
		return fmt.Errorf("the journal has format version %d, but this release reads only up to %d",
			h.Version, newestVersion)
	case err != nil:
		return fmt.Errorf("the league's settings are damaged: %w", err)
	}
	if err := h.validate(); err != nil {
		return err
	}
	if h.Version < newestVersion {
		h.upgrade()
	}
	return onHeader(h)
}

func readEntry(line []byte, onEntry func(entry) error) error {
	var e entry
	if err := json.Unmarshal(line, &e); err != nil {
		return fmt.Errorf("the line is damaged (%w); delete it, and league will play its match again", err)
	}
	return onEntry(e)
}
