package league

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
)

const (
	journalFormat  = "castaways-league"
	journalVersion = 1
	maxLineBytes   = 16 << 20

	// lockWait lets a league that has just been killed finish dying.
	lockWait = time.Second
)

// header is a journal's first line.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Shard   Shard  `json:"shard"`
	Plan
}

// entry is each later line: one finished match.
type entry struct {
	Match     int              `json:"match"`
	Map       string           `json:"map"`
	Seed      uint64           `json:"seed"`
	Players   []referee.Result `json:"players"`
	Recording string           `json:"recording,omitempty"` // below the journal's folder
}

// journal is a shard's file, open for appending. Each line goes out in one
// write, so a kill can at worst tear the last. Goroutines may share it.
type journal struct {
	lock  *flock.Flock
	file  *os.File
	empty bool // of a header too

	mutex sync.Mutex
	err   error // after a failed write, another could bury a torn line
}

func openJournal(ctx context.Context, dir string, shard Shard) (_ *journal, err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	path := filepath.Join(dir, shard.journalName())
	j := &journal{lock: flock.New(filepath.Join(dir, "."+shard.journalName()+".lock"))}
	ctx, cancel := context.WithTimeout(ctx, lockWait)
	defer cancel()
	if _, err := j.lock.TryLockContext(ctx, lockWait/20); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another league is writing to %s; let it finish, or choose another --out", path)
	} else if err != nil {
		return nil, err
	}

	if j.empty, err = mend(path); err == nil {
		j.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	}
	if err != nil {
		return nil, errors.Join(err, j.lock.Unlock())
	}
	return j, nil
}

// mend cuts a torn line off a journal. One without any match is emptied, so
// that a league that failed at once can be tried with other settings.
func mend(path string) (empty bool, err error) {
	matches := 0
	whole, err := readJournal(path, func(header) error { return nil }, func(entry) error { matches++; return nil })
	if errors.Is(err, os.ErrNotExist) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	if matches == 0 {
		whole = 0
	}
	return whole == 0, os.Truncate(path, whole)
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

// readJournal hands over each whole line, and returns how many bytes they take.
func readJournal(path string, onHeader func(header) error, onEntry func(entry) error) (whole int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()

	lines := bufio.NewScanner(file)
	lines.Buffer(nil, maxLineBytes)
	lines.Split(wholeLines)
	read := func(line []byte) error { return readHeader(line, onHeader) }
	for number := 1; lines.Scan(); number++ {
		whole += int64(len(lines.Bytes()))
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		if err := read(line); err != nil {
			return 0, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		read = func(line []byte) error { return readEntry(line, onEntry) }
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
	h := header{Shard: Whole()}
	err := json.Unmarshal(line, &h)
	switch {
	case h.Format != journalFormat:
		return errors.New("not a league's journal, or not saved as UTF-8")
	case h.Version != journalVersion:
		return fmt.Errorf("the journal has format version %d, but this release reads only version %d", h.Version, journalVersion)
	case err != nil:
		return fmt.Errorf("the league's settings are damaged: %w", err)
	}
	if err := h.validate(); err != nil {
		return err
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
