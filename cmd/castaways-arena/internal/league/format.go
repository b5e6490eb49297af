package league

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/referee"
	"github.com/castaways/castaways/cmd/internal/jobs"
)

const (
	journalFormat = "castaways-league"
	firstVersion  = 1
	newestVersion = 2 // has updates and references; written only for those
	headerStart   = `{"format":`
	maxLineBytes  = 16 << 20
)

// header is a journal's first line, and comes again with each update.
type header struct {
	Format  string     `json:"format"`
	Version int        `json:"version"`
	Shard   jobs.Shard `json:"shard"`
	Update  int        `json:"update,omitempty"` // how many came before
	plan
}

// entry is any other line: one finished match.
type entry struct {
	Match     int              `json:"match"`
	Map       string           `json:"map"`
	Seed      uint64           `json:"seed"`
	Players   []referee.Result `json:"players"`
	Recording string           `json:"recording,omitempty"` // below the journal's folder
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
	return onHeader(h)
}

func readEntry(line []byte, onEntry func(entry) error) error {
	var e entry
	if err := json.Unmarshal(line, &e); err != nil {
		return fmt.Errorf("the line is damaged (%w); delete it, and league will play its match again", err)
	}
	return onEntry(e)
}
