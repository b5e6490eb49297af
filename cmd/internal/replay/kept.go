package replay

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

	"github.com/adrg/xdg"

	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/sim"
)

// KeptRounds is how many of the latest rounds are kept.
const KeptRounds = 20

// keptPattern matches only the names that Keep gives, so a round that its owner
// has renamed is safe from pruning.
const keptPattern = "round-????????-??????.??????-*.replay"

// Folder returns where rounds are kept.
func Folder() string { return filepath.Join(xdg.DataHome, "castaways", "replays") }

// Entry describes a kept round.
type Entry struct {
	Path  string
	Ended time.Time
	Names [2]string
	Seed  uint64
}

// Keep is Create with a new file in Folder. Closing the recorder removes all
// but the latest KeptRounds, or else the new file if it could not be written.
// If Keep fails, play can go on with the nil Recorder.
func Keep(names [2]string, start *sim.View) (*Recorder, error) {
	if err := os.MkdirAll(Folder(), 0o700); err != nil {
		return nil, err
	}
	// The random part keeps apart two games that start at the same moment.
	path := filepath.Join(Folder(), fmt.Sprintf("round-%s-%.6s.replay", time.Now().Format("20060102-150405.000000"), rand.Text()))
	r, err := Create(path, names, start)
	if err != nil {
		_ = os.Remove(path) // a full disk leaves it empty
		return nil, err
	}
	r.kept = true
	return r, nil
}

// Kept lists the kept rounds that can be opened, newest first.
func Kept() ([]Entry, error) {
	files, err := keptFiles()
	var entries []Entry
	for _, entry := range files {
		if header, err := recording.ReadHeader(entry.Path); err == nil && header.Game == Game {
			entry.Seed = header.Seed
			copy(entry.Names[:], header.Players)
			entries = append(entries, entry)
		}
	}
	return entries, err
}

// prune spares the round that has just ended, whatever the clock says. It
// ignores errors: another game may be removing the same files, and what is left
// over is tried again after the next round.
func prune(latest string) {
	files, _ := keptFiles()
	files = slices.DeleteFunc(files, func(file Entry) bool { return file.Path == latest })
	for _, old := range files[min(KeptRounds-1, len(files)):] {
		_ = os.Remove(old.Path)
	}
}

// keptFiles lists paths and times, newest first.
func keptFiles() ([]Entry, error) {
	files, err := os.ReadDir(Folder())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, file := range files {
		ours, _ := filepath.Match(keptPattern, file.Name())
		if info, err := file.Info(); ours && err == nil {
			entries = append(entries, Entry{Path: filepath.Join(Folder(), file.Name()), Ended: info.ModTime()})
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(b.Ended.Compare(a.Ended), cmp.Compare(b.Path, a.Path))
	})
	return entries, err
}
