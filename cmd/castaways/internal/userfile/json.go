package userfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/castaways/castaways/cmd/internal/textfile"
)

// ErrDamaged marks a file that the next Update will keep aside.
var ErrDamaged = errors.New("is damaged")

// Document is the content of a JSON file: an object with a "version".
type Document interface {
	// Check says what is wrong with a document that has been decoded.
	Check() error
}

// JSON is a file that any number of games may change at once.
type JSON[D Document] struct {
	Path    string // empty to keep the document in memory
	Version int    // the newest that this program reads
	Blank   func() D

	memory *D
}

// Load reads the document. Without a file, or with an error, it is blank.
func (j *JSON[D]) Load() (D, error) {
	if j.Path == "" && j.memory != nil {
		return *j.memory, nil
	}
	text, err := textfile.Read(j.Path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return j.Blank(), nil
	} else if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return j.Blank(), err
	}
	// The version is read by itself, as the rest of a newer file may not decode.
	var header struct{ Version int }
	var document D
	if err == nil {
		err = cmp.Or(json.Unmarshal([]byte(text), &header), json.Unmarshal([]byte(text), &document))
	}
	if err == nil {
		err = document.Check()
	}
	switch {
	case header.Version > j.Version:
		return j.Blank(), fmt.Errorf("%s has format version %d: it needs a newer version of this program",
			j.Path, header.Version)
	case err != nil:
		return j.Blank(), fmt.Errorf("%s %w: %w", j.Path, ErrDamaged, err)
	case header.Version < 1:
		return j.Blank(), fmt.Errorf("%s %w: it must have a version", j.Path, ErrDamaged)
	}
	return document, nil
}

// Update changes the document as it is now on disk, under a lock. A damaged file
// is first kept aside, under the name that Update returns; a newer one is left alone.
func (j *JSON[D]) Update(change func(*D)) (aside string, err error) {
	if j.Path == "" {
		document, _ := j.Load()
		change(&document)
		j.memory = &document
		return "", nil
	}
	unlock, err := lock(j.Path)
	if err != nil {
		return "", err
	}
	defer unlock()

	document, err := j.Load()
	if errors.Is(err, ErrDamaged) {
		aside, err = KeepAside(j.Path, "bad")
	}
	if err != nil {
		return "", err
	}
	change(&document)
	content, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return aside, err
	}
	return aside, Write(j.Path, append(content, '\n'))
}
