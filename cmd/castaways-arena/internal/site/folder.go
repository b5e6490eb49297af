package site

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/castaways/castaways/cmd/internal/files"
)

// The folders of a site.
const (
	playersFolder    = "players"
	matchesFolder    = "matches"
	animationsFolder = "replays"
	spritesFolder    = "sprites"
)

// folder is where a site is written. Its paths have slashes, as links do. Goroutines may share it.
type folder struct {
	dir     string
	list    *list
	wanted  sync.Map // its keys are the paths that belong to the site now
	written atomic.Int64
}

func openFolder(dir string) (_ *folder, err error) {
	f := &folder{dir: dir}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if f.list, err = readList(dir); err != nil {
		return nil, err
	}
	for _, path := range []string{"index.html", "style.css", "player.js"} {
		if err := files.Check(f.locate(path), f.kindOf(path)); err != nil {
			return nil, err
		}
	}
	for _, name := range []string{playersFolder, matchesFolder, animationsFolder, spritesFolder} {
		if err := os.MkdirAll(f.locate(name), 0o777); err != nil {
			return nil, err
		}
	}
	return f, f.list.save()
}

func (f *folder) locate(path string) string { return filepath.Join(f.dir, filepath.FromSlash(path)) }

// kindOf lets a file be replaced only if the list has it.
func (f *folder) kindOf(path string) files.Kind {
	isListed := f.list.holds(path)
	return files.Kind{Name: "part of a site made by Castaways", Is: func(io.Reader) bool { return isListed }}
}

// write leaves a file alone if it is up to date, so that an upload can skip it too.
func (f *folder) write(path string, content []byte) error {
	f.wanted.Store(path, true)
	if old, err := os.ReadFile(f.locate(path)); err == nil && bytes.Equal(old, content) {
		return f.list.add(path)
	}
	if err := files.Check(f.locate(path), f.kindOf(path)); err != nil {
		return err
	}
	if err := f.list.add(path); err != nil {
		return err
	}
	f.written.Add(1)
	return files.Write(f.locate(path), f.kindOf(path), content)
}

// keepWhole keeps a file if it is there and was not cut short.
func (f *folder) keepWhole(path, ending string) bool {
	if end, err := readEnd(f.locate(path), int64(len(ending))); err != nil || string(end) != ending {
		return false
	}
	f.wanted.Store(path, true)
	return f.list.add(path) == nil
}

// removeStale deletes what an earlier run wrote and this one did not, which may be private by now.
func (f *folder) removeStale() error {
	err := fs.WalkDir(os.DirFS(f.dir), ".", func(path string, entry fs.DirEntry, _ error) error {
		whole, _, _ := strings.Cut(path, ".unfinished-") // what a killed run leaves
		if _, wanted := f.wanted.Load(path); wanted || !f.list.holds(whole) || !entry.Type().IsRegular() {
			return nil
		}
		return os.Remove(f.locate(path))
	})
	if err != nil {
		return err
	}
	maps.DeleteFunc(f.list.has, func(path string, _ bool) bool {
		_, wanted := f.wanted.Load(path)
		return !wanted
	})
	return f.list.save()
}

// readEnd returns at most so many bytes from the end of a file.
func readEnd(path string, most int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.NewSectionReader(file, max(info.Size()-most, 0), most))
}
