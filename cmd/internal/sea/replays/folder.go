package replays

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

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

	bytes int64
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
	files, err := f.files()
	var entries []Entry
	for _, entry := range files {
		if summary, err := film.ReadFile(entry.Path, replay.Summarize); err == nil {
			entry.Summary = summary
			entries = append(entries, entry)
		}
	}
	return entries, err
}

// prune spares the round that has just ended, whatever the clock says. It
// ignores errors: another game may be removing the same files, and what is left
// over is tried again after the next round.
func (f Folder) prune(latest string) {
	files, _ := f.files()
	if i := slices.IndexFunc(files, func(file Entry) bool { return file.Path == latest }); i > 0 {
		files = slices.Concat(files[i:i+1], files[:i], files[i+1:])
	}
	var bytes int64
	for newer, file := range files {
		bytes += file.bytes
		if newer >= cmp.Or(f.MaxRounds, KeptRounds) || newer > 0 && f.MaxBytes > 0 && bytes > f.MaxBytes {
			_ = os.Remove(file.Path)
		}
	}
}

// files lists paths, times and sizes, newest first.
func (f Folder) files() ([]Entry, error) {
	files, err := os.ReadDir(f.Path)
	if f.Path == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, file := range files {
		ours, _ := filepath.Match(keptPattern, file.Name())
		if info, err := file.Info(); ours && err == nil {
			path := filepath.Join(f.Path, file.Name())
			entries = append(entries, Entry{Path: path, Ended: info.ModTime(), bytes: info.Size()})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(b.Ended.Compare(a.Ended), cmp.Compare(b.Path, a.Path))
	})
	return entries, err
}
