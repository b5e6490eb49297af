package files

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const (
	// pipePatience is how long a pipe may be without a reader, or go unread.
	pipePatience = 5 * time.Second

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
	for start := time.Now(); time.Since(start) < pipePatience; time.Sleep(10 * time.Millisecond) {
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
	draft := fmt.Sprintf("%s%s.unfinished-%d", folder, stem, rand.Uint32())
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
	case info.Mode().Perm()&0o222 == 0: // which binds root, too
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
