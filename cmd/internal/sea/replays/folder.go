package replays

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/sim/replay"
	"github.com/castaways/castaways/sim/round"
)

// KeptRounds is how many of the latest rounds a Folder keeps, unless it says otherwise.
const KeptRounds = 20

// keptPattern matches only the names that Keep gives, so a round that its owner
// has renamed is safe from pruning.
const keptPattern = "round-????????-??????.??????-*.replay"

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
	name := fmt.Sprintf("round-%s-%.6s.replay", time.Now().Format("20060102-150405.000000"), rand.Text())
	r, err := Create(filepath.Join(f.Path, name), played, names)
	if err == nil {
		r.folder = &f
	}
	return r, err
}

// List returns the kept rounds that can be opened, newest first.
func (f Folder) List() ([]Entry, error) {
	found, err := f.newest().List()
	var entries []Entry
	for _, file := range found {
		path := filepath.Join(f.Path, file.Name())
		if summary, err := film.ReadFile(path, replay.Summarize); err == nil {
			entries = append(entries, Entry{path, file.ModTime(), summary})
		}
	}
	return entries, err
}

func (f Folder) newest() files.Newest {
	count := cmp.Or(f.MaxRounds, KeptRounds)
	return files.Newest{Folder: f.Path, Pattern: keptPattern, Count: count, MaxBytes: f.MaxBytes}
}
