package scores

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/sim"
)

// version is that of the files that are written. Version 1 had no "mode", and always two players.
const version = 2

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

// FileOf returns the file that holds some tables.
func FileOf(tables []Table) File {
	file := File{version, []Round{}}
	for _, table := range tables {
		file.Rounds = append(file.Rounds, table...)
	}
	return file
}

// Book is one person's scores.
type Book struct {
	file files.JSON[File]

	// Earlier releases kept most tables in a second file. It is read until Add has merged it.
	second files.JSON[File]
}

// NewBook returns the book that is kept at a path, or in memory if that is empty.
func NewBook(path string) *Book {
	b := &Book{file: files.JSON[File]{Path: path, Version: version, Blank: func() File { return FileOf(nil) }}}
	b.second = b.file
	if path != "" {
		b.second.Path = strings.TrimSuffix(path, ".json") + "-modes.json"
	}
	return b
}

// Tables returns every table that has a round. With an error, it still returns those that it could read.
func (b *Book) Tables() ([]Table, error) {
	// In this order, a merge by another game hides no round.
	second, secondErr := b.second.Load()
	file, err := b.file.Load()
	return arranged(merged(file.Rounds, second.Rounds)), errors.Join(err, secondErr)
}

// merged leaves out the rounds that are there already, as they are if a merge was cut short.
func merged(rounds, more []Round) []Round {
	isThere := func(round Round) bool { return slices.ContainsFunc(rounds, round.equal) }
	return slices.Concat(rounds, slices.DeleteFunc(slices.Clone(more), isThere))
}

// Receipt says what came of adding a round.
type Receipt struct {
	Place  int      // among the ranked rounds of its kind, from 1; 0 if it has none
	Ranked int      // how many of those there were before
	Aside  []string // where damaged files were kept
}

// Add enters a round. Any number of games may do so at once.
func (b *Book) Add(round Round) (Receipt, error) {
	var receipt Receipt
	var mergeAside string
	// If this fails, the second file stays: Tables reads it, and the next round tries again.
	secondAside, _ := b.second.Drain(func(second File) (err error) {
		mergeAside, err = b.file.Update(func(file *File) {
			*file = FileOf(arranged(merged(file.Rounds, second.Rounds)))
		})
		return err
	})
	aside, err := b.file.Update(func(file *File) {
		receipt = placeAmong(file.Rounds, round)
		*file = FileOf(arranged(append(file.Rounds, round)))
	})
	for _, name := range []string{secondAside, mergeAside, aside} {
		if name != "" {
			receipt.Aside = append(receipt.Aside, name)
		}
	}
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
	if receipt.Place > Kept {
		receipt.Place = 0
	}
	return receipt
}
