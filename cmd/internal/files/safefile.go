// Package files is the one way in which the programs write a user's file.
// It replaces only a file of the same kind, only once the new one is committed,
// through symbolic links, and never against the file's permissions.
//
// An older file is replaced by renaming, which is atomic on Unix. Windows does
// not promise that, but there too the new file is whole before the old one goes.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// ErrOtherKind is in the error for a path that holds something else.
var ErrOtherKind = errors.New("it was left as it is; choose another name")

// Kind is a sort of file, such as a recording.
type Kind struct {
	Name string // with its article: "a GIF"

	// Is reads as much of an older file as it needs, and reports whether that
	// is of this kind. Nil accepts any, for a path that only the program chooses.
	Is func(older io.Reader) bool

	Private bool // a new file is for its owner's eyes only
}

// StartsWith returns a Kind.Is for files that begin with a fixed mark.
func StartsWith(mark string) func(io.Reader) bool {
	return func(older io.Reader) bool {
		start := make([]byte, len(mark))
		_, err := io.ReadFull(older, start)
		return err == nil && bytes.Equal(start, []byte(mark))
	}
}

// Never is a Kind.Is that replaces no file with anything in it.
func Never(io.Reader) bool { return false }

// File is a file being written. Nothing is buffered, so a killed program leaves
// all that it wrote: at the path itself or, if an older file is there, beside
// that as NAME.unfinished-NUMBER.
type File struct {
	path string // as the user gave it
	file *os.File
	err  error // of the first write that failed
	done bool

	// What is left to do once file is closed. Either may be nil.
	commit, discard func() error
}

// Create starts a file, or says why it may not. Follow it with a deferred Discard.
func Create(path string, kind Kind) (*File, error) { return create(path, kind, true) }

// Write replaces a file with content, or leaves it as it was.
func Write(path string, kind Kind, content []byte) error {
	f, err := create(path, kind, false)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(content); err != nil {
		return err
	}
	return f.Commit()
}

// Check reports, before long work, the error that Create would give after it.
func Check(path string, kind Kind) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // closing it would send its reader away
	}
	f, err := Create(path, kind)
	if err == nil {
		f.Discard()
	}
	return err
}

// Write implements io.Writer. After a failure, Commit leaves an older file in place.
func (f *File) Write(p []byte) (n int, err error) {
	if f.err == nil {
		_ = f.file.SetWriteDeadline(time.Now().Add(pipePatience)) // only pipes have deadlines
		n, err = f.file.Write(p)
		f.err = explain(f.path, err)
	}
	return n, f.err
}

// Commit says that the file is worth having, and puts it in its place.
func (f *File) Commit() error {
	if f.done {
		return explain(f.path, fs.ErrClosed)
	}
	if f.commit != nil && f.err == nil {
		f.err = explain(f.path, f.file.Sync())
	}
	if f.err == nil {
		f.err = explain(f.path, f.file.Close())
	}
	if f.err != nil {
		f.Discard()
		return f.err
	}
	f.done = true
	if f.commit == nil {
		return nil
	}
	if err := f.commit(); err != nil {
		return fmt.Errorf("%w; the new file is kept as %s", explain(f.path, err), f.file.Name())
	}
	return nil
}

// Discard leaves the path as it was before Create. After Commit it does nothing.
func (f *File) Discard() {
	if f.done {
		return
	}
	f.done = true
	_ = f.file.Close()
	if f.discard != nil {
		_ = f.discard() // at worst a piece of the new file stays behind
	}
}

// explain names the user's path in an error, rather than a temporary one.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s, as there is no folder %s: %w", path, filepath.Dir(path), err)
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
