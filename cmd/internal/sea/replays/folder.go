package replays

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/sim/replay"
	"github.com/castaways/castaways/sim/round"
)

// KeptRounds is how many of the latest rounds a Folder keeps, unless it says otherwise.
const KeptRounds = 20

// A round's name starts with its number, so that names sort in the order of play whatever the clock says.
// Those of the first release have only a time, and sort before all that have a number.
const roundName = `^round-(?:n(\d{7})-\d{8}-\d{6}|\d{8}-\d{6}\.\d{6})-[A-Z2-7]{6}`

var (
	givenName    = regexp.MustCompile(roundName + `\.replay$`)   // only these are ever pruned
	extendedName = regexp.MustCompile(roundName + `.*\.replay$`) // these still tell their place
	anyName      = regexp.MustCompile(`\.replay$`)
)

// Folder holds the latest rounds. Several games may share one.
type Folder struct {
	Path      string // if empty, nothing is kept
	MaxRounds int    // 0 means KeptRounds
	MaxBytes  int64  // of all the rounds together, or of the latest alone; 0 is no bound
}

// Entry describes a kept round.
type Entry struct {
	Path  string
	Ended time.Time
	replay.Summary
}

// ForGood reports whether the round is safe from pruning, as it is under any name but the one it was given.
func (e *Entry) ForGood() bool { return !givenName.MatchString(filepath.Base(e.Path)) }

// KeepForGood renames the round so that it is never pruned. It keeps its place in the list.
func (e *Entry) KeepForGood() error {
	if e.ForGood() {
		return nil
	}
	path := strings.TrimSuffix(e.Path, ".replay") + "-kept.replay"
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s: %w", path, fs.ErrExist)
	}
	if err := os.Rename(e.Path, path); err != nil {
		return err
	}
	e.Path = path
	return nil
}

// Keep is Create with a new file in the folder. Closing the recorder removes the
// oldest rounds beyond the folder's bounds.
func (f Folder) Keep(played *round.Round, names []string) (*Recorder, error) {
	if f.Path == "" {
		return nil, nil
	}
	if err := os.MkdirAll(f.Path, 0o700); err != nil {
		return nil, err
	}
	// The random part keeps apart two games that start at the same moment.
	name := fmt.Sprintf("round-n%07d-%s-%.6s.replay", f.lastNumber()+1, time.Now().Format("20060102-150405"),
		rand.Text())
	r, err := Create(filepath.Join(f.Path, name), played, names)
	if err == nil {
		r.folder = &f
	}
	return r, err
}

func (f Folder) lastNumber() (number int) {
	found, _ := f.named(extendedName).List() // a folder that cannot be read is not pruned either
	if len(found) > 0 {
		number, _ = strconv.Atoi(extendedName.FindStringSubmatch(found[0].Name())[1]) // 0 if it has none
	}
	return number
}

// List returns the rounds that can be opened, newest first, and then those under names of the user's own.
func (f Folder) List() ([]Entry, error) { return f.list(math.MaxInt) }

// ListWith is List with the latest rounds of another folder among them, each by the time that it ended.
func (f Folder) ListWith(other Folder) (entries []Entry, err error) {
	own, ownErr := f.List()
	others, otherErr := other.list(KeptRounds)
	for len(own) > 0 && len(others) > 0 { // not a sort, as within a folder the order does not hang on the clock
		if others[0].Ended.After(own[0].Ended) {
			entries, others = append(entries, others[0]), others[1:]
		} else {
			entries, own = append(entries, own[0]), own[1:]
		}
	}
	return slices.Concat(entries, own, others), errors.Join(ownErr, otherErr)
}

// list leaves out all but the newest few of the rounds that may be pruned.
func (f Folder) list(few int) ([]Entry, error) {
	found, err := f.named(anyName).List()
	var entries, others []Entry
	for _, file := range found {
		if givenName.MatchString(file.Name()) {
			if few--; few < 0 {
				continue
			}
		}
		path := filepath.Join(f.Path, file.Name())
		summary, err := film.ReadFile(path, replay.Summarize)
		switch entry := (Entry{path, file.ModTime(), summary}); {
		case err != nil:
		case extendedName.MatchString(file.Name()):
			entries = append(entries, entry)
		default:
			others = append(others, entry)
		}
	}
	return append(entries, others...), err
}

func (f Folder) named(names *regexp.Regexp) files.Newest {
	count := cmp.Or(f.MaxRounds, KeptRounds)
	return files.Newest{Folder: f.Path, Names: names, ByName: true, Count: count, MaxBytes: f.MaxBytes}
}
