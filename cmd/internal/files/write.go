// Package files reads the text files that users write, and is the one way in which the programs write a file:
// [Create] and [Write] at a path that the user chose, [Store] and [JSON] for what the game keeps by itself.
//
// Writing replaces only a file of the same kind, only once the new one is committed,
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
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// ErrOtherKind is in the error for a path that holds something else.
var ErrOtherKind = errors.New("it was left as it is; choose another name")

// Kind is a sort of file, such as a replay.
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
		_ = f.file.SetWriteDeadline(time.Now().Add(pipeWait)) // only pipes have deadlines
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

const (
	// pipeWait is how long a pipe may be without a reader, or go unread.
	pipeWait = 5 * time.Second

	draftMark = ".unfinished-" // between a file's name and a number

	maxLinks     = 40  // in a chain, as on Linux
	maxStemBytes = 200 // leaves room for a suffix within a file system's 255
)

// create opens whatever suits the path. A stream to a new path is written there
// at once, where anything else is renamed into place.
func create(path string, kind Kind, stream bool) (*File, error) {
	f := &File{path: path}
	older, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && stream:
		target := follow(path)
		f.file, err = os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, kind.permissions())
		f.discard = f.unlessReplaced(target, os.Remove)
	case errors.Is(err, fs.ErrNotExist):
		err = f.openBeside(kind, kind.permissions())
	case err != nil:
	case older.IsDir():
		err = errors.New("it is a folder")
	case !older.Mode().IsRegular():
		f.file, err = openDevice(path, older)
	default:
		err = f.openOver(older, kind)
	}
	if err != nil {
		return nil, explain(path, err)
	}
	return f, nil
}

// unlessReplaced returns the discard of a file that is written in place. It spares
// whatever another program has put at the path meanwhile.
func (f *File) unlessReplaced(path string, undo func(path string) error) func() error {
	opened, _ := f.file.Stat()
	return func() error {
		if now, err := os.Stat(path); err != nil || !os.SameFile(opened, now) {
			return err
		}
		return undo(path)
	}
}

func (k Kind) permissions() fs.FileMode {
	if k.Private {
		return 0o600
	}
	return 0o666
}

func openDevice(path string, device fs.FileInfo) (*os.File, error) {
	if device.Mode()&fs.ModeNamedPipe == 0 {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	for start := time.Now(); time.Since(start) < pipeWait; time.Sleep(10 * time.Millisecond) {
		if file, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0); !errors.Is(err, syscall.ENXIO) {
			return file, err
		}
	}
	return nil, errors.New("it is a pipe that nothing reads")
}

// openOver prepares to replace a regular file.
func (f *File) openOver(older fs.FileInfo, kind Kind) (err error) {
	if err := mayReplace(f.path, kind); err != nil {
		return err
	}
	if older.Size() == 0 { // nothing to lose, and whoever made it may hold it open
		f.file, err = os.OpenFile(f.path, os.O_WRONLY, 0)
		f.discard = f.unlessReplaced(f.path, func(path string) error { return os.Truncate(path, 0) })
		return err
	}
	err = f.openBeside(kind, older.Mode().Perm())
	if errors.Is(err, fs.ErrPermission) {
		return f.openElsewhere(kind)
	}
	if err == nil {
		_ = f.file.Chmod(older.Mode().Perm()) // undoes the umask, where the file system has permissions
	}
	return err
}

// openBeside writes next to the path's target, and commits by renaming.
func (f *File) openBeside(kind Kind, permissions fs.FileMode) (err error) {
	target := follow(f.path)
	folder, stem := filepath.Split(target)
	stem = strings.ToValidUTF8(stem[:min(len(stem), maxStemBytes)], "")
	draft := fmt.Sprintf("%s%s%s%d", folder, stem, draftMark, rand.Uint32())
	f.file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, permissions)
	f.discard = func() error { return os.Remove(draft) }
	f.commit = func() error {
		if err := mayReplace(target, kind); err != nil { // it may have changed meanwhile
			return err
		}
		return os.Rename(draft, target)
	}
	return err
}

// openElsewhere is for a file that may be written in a folder that may not. It commits by copying.
func (f *File) openElsewhere(kind Kind) (err error) {
	f.file, err = os.CreateTemp("", "castaways-unfinished-")
	f.discard = func() error { return os.Remove(f.file.Name()) }
	f.commit = func() error {
		content, err := os.ReadFile(f.file.Name())
		if err = errors.Join(err, mayReplace(f.path, kind)); err != nil {
			return err
		}
		if err := os.WriteFile(f.path, content, kind.permissions()); err != nil {
			return err
		}
		return f.discard()
	}
	return err
}

// mayReplace checks the permissions and the kind of what is at path, if anything is.
func mayReplace(path string, kind Kind) error {
	older, err := os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer older.Close()
	info, err := older.Stat()
	switch {
	case err != nil:
		return err
	case info.Mode().Perm()&0o222 == 0: // root could write it, but it was made read-only on purpose
		return fs.ErrPermission
	case info.Size() > 0 && kind.Is != nil && !kind.Is(older):
		return fmt.Errorf("it is not %s, so %w", kind.Name, ErrOtherKind)
	}
	return nil
}

// follow returns where a chain of symbolic links ends, even if nothing is there.
func follow(path string) string {
	for range maxLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path) // not cleaned, as ".." after a link is not the folder before it
			next = folder + next
		}
		path = next
	}
	return path
}
