package scores

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/sim"
)

// The versions of a File.
const (
	ClassicVersion = 1 // holds only the Classic kind
	ModesVersion   = 2 // adds "mode", and allows one to four players
)

// File is stored rounds, and what `scores --format json` prints.
type File struct {
	Version int     `json:"version"`
	Rounds  []Round `json:"rounds"`
}

// Check implements files.Document.
func (f File) Check() error {
	if f.Rounds == nil {
		return errors.New("it must have a version and rounds")
	}
	for i, round := range f.Rounds {
		kind := round.Kind()
		if kind.Boats < 1 || kind.Boats > sim.MaxBoats || !slices.Contains(sim.Modes(), kind.Mode) {
			return fmt.Errorf("round %d must have a known mode and 1 to %d players", i+1, sim.MaxBoats)
		}
	}
	return nil
}

// Book is one person's scores. The classic table has a file to itself, which
// stays at version 1, so that whatever reads that file can go on doing so.
type Book struct{ classic, modes files.JSON[File] }

// NewBook returns the book whose classic table is at a path, or in memory if that is empty.
func NewBook(path string) *Book {
	file := func(path string, version int) files.JSON[File] {
		return files.JSON[File]{Path: path, Version: version, Blank: func() File { return File{version, []Round{}} }}
	}
	modesPath := ""
	if path != "" {
		modesPath = strings.TrimSuffix(path, ".json") + "-modes.json"
	}
	return &Book{classic: file(path, ClassicVersion), modes: file(modesPath, ModesVersion)}
}

// Classic returns the classic table, which may be empty.
func (b *Book) Classic() (Table, error) {
	file, err := b.classic.Load()
	for _, table := range arranged(file.Rounds) {
		if table.Kind() == Classic() {
			return table, nil
		}
	}
	return Table{}, err
}

// Tables returns every table that has a round. With an error, it still returns those that it could read.
func (b *Book) Tables() ([]Table, error) {
	classic, classicErr := b.classic.Load()
	modes, modesErr := b.modes.Load()
	return arranged(slices.Concat(classic.Rounds, modes.Rounds)), errors.Join(classicErr, modesErr)
}

// Receipt says what came of adding a round.
type Receipt struct {
	Place  int    // among the ranked rounds of its kind, from 1; 0 if it has none
	Ranked int    // how many of those there were before
	Aside  string // where a damaged file was kept, if it was
}

// Add enters a round. Any number of games may do so at once.
func (b *Book) Add(round Round) (Receipt, error) {
	stored := &b.modes
	round.Mode = round.Kind().Mode
	if round.Kind() == Classic() {
		stored, round.Mode = &b.classic, ""
	}
	var receipt Receipt
	aside, err := stored.Update(func(file *File) {
		receipt = placeAmong(file.Rounds, round)
		*file = File{stored.Version, slices.Concat(arranged(append(file.Rounds, round))...)}
	})
	receipt.Aside = aside
	return receipt, err
}

func placeAmong(earlier []Round, round Round) (receipt Receipt) {
	if !round.Ranked() {
		return Receipt{}
	}
	receipt.Place = 1
	for _, other := range earlier {
		if other.Ranked() && other.Kind() == round.Kind() {
			receipt.Ranked++
			if other.Score() >= round.Score() {
				receipt.Place++
			}
		}
	}
	if receipt.Place > round.Kind().kept() {
		receipt.Place = 0
	}
	return receipt
}
