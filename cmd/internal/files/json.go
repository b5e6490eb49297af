package files

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// maxJSONBytes is several times the size of a score file whose tables are all full.
const maxJSONBytes = 16 << 20

// ErrDamaged marks a file that the next Update will keep aside.
var ErrDamaged = errors.New("is damaged")

// Document is the content of a JSON file: an object with a "version".
type Document interface {
	// Check says what is wrong with a document that has been decoded.
	Check() error
}

// JSON is a file that any number of games may change at once. A change that cannot
// be written lasts in memory, and is written with the next one that can.
type JSON[D Document] struct {
	Path    string // empty to keep the document in memory
	Version int    // the newest that this program reads
	Blank   func() D

	unsaved []func(*D) // the changes, to be made again if another game writes first
	changed D          // the document with those changes
	basis   string     // the file's text to which they were made
}

// Load reads the document. Without a file it is blank. With an error it holds only what is unsaved.
func (j *JSON[D]) Load() (D, error) {
	document, _, err := j.load()
	return document, err
}

func (j *JSON[D]) load() (document D, text string, err error) {
	text, err = readText(j.Path, maxJSONBytes)
	switch _, unreadable := errors.AsType[*fs.PathError](err); {
	case IsMissing(err):
		document, err = j.Blank(), nil
	case err == nil:
		document, err = j.decode(text)
	case !unreadable:
		err = fmt.Errorf("%s %w: it is larger than %d bytes", j.Path, ErrDamaged, maxJSONBytes)
	}
	if len(j.unsaved) > 0 && text == j.basis {
		return j.changed, text, err
	}
	if err != nil {
		document = j.Blank()
	}
	for _, change := range j.unsaved {
		change(&document)
	}
	return document, text, err
}

func (j *JSON[D]) decode(text string) (document D, err error) {
	// The version is read by itself, as the rest of a newer file may not decode.
	var header struct{ Version int }
	_ = json.Unmarshal([]byte(text), &header) // a fault shows again below
	if header.Version > j.Version {
		return document, fmt.Errorf("%s has format version %d: it needs a newer version of this program",
			j.Path, header.Version)
	}
	if err = json.Unmarshal([]byte(text), &document); err == nil {
		err = document.Check()
	}
	if err == nil && header.Version < 1 {
		err = errors.New("it must have a version")
	}
	if err != nil {
		return document, fmt.Errorf("%s %w: %w", j.Path, ErrDamaged, err)
	}
	return document, nil
}

// Update changes the document as it is now on disk, under a lock. A damaged file
// is first kept aside, under the name that Update returns; a newer one is left alone.
// Whatever fails, change is called. Until it has been written, it is called again for each newer document.
func (j *JSON[D]) Update(change func(*D)) (aside string, err error) {
	if j.Path != "" {
		var unlock func()
		if unlock, err = Lock(j.Path); err == nil {
			defer unlock()
		}
	}
	document, text, unloaded := j.load()
	change(&document)
	j.unsaved, j.changed, j.basis = append(j.unsaved, change), document, text
	if j.Path == "" || err != nil {
		return "", err
	}

	if err = unloaded; errors.Is(err, ErrDamaged) {
		aside, err = KeepAside(j.Path, "bad")
	}
	if err == nil {
		err = j.write(document)
	}
	if err == nil {
		j.unsaved = nil
	}
	return aside, err
}

// Drain gives the document to take, under the lock, and removes the file if take succeeds.
// A damaged file is kept aside instead, under the name that Drain returns; a newer one is left alone.
func (j *JSON[D]) Drain(take func(D) error) (aside string, err error) {
	if _, err := os.Stat(j.Path); IsMissing(err) {
		return "", nil
	}
	unlock, err := Lock(j.Path)
	if err != nil {
		return "", err
	}
	defer unlock()

	document, err := j.Load()
	if errors.Is(err, ErrDamaged) {
		aside, err = KeepAside(j.Path, "bad")
	} else if err == nil {
		err = take(document)
	}
	if err != nil {
		return "", err
	}
	if err := os.Remove(j.Path); !IsMissing(err) { // another game may have drained it first
		return aside, err
	}
	return aside, nil
}

func (j *JSON[D]) write(document D) error {
	content, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	return Store(j.Path, append(content, '\n'))
}
