package site

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/film/export"
)

// The folders of a site.
const (
	playersFolder    = "players"
	matchesFolder    = "matches"
	animationsFolder = "replays"
)

// folder is where a site is written. Its paths have slashes, as links do. Goroutines may share it.
type folder struct {
	dir     string
	wanted  sync.Map // its keys are the paths that belong to the site now
	written atomic.Int64
}

func openFolder(dir string) (*folder, error) {
	f := &folder{dir: dir}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for _, path := range []string{"index.html", "style.css", "player.js"} {
		if err := files.Check(f.locate(path), kindOf(path)); err != nil {
			return nil, err
		}
	}
	for _, name := range []string{playersFolder, matchesFolder, animationsFolder} {
		if err := os.MkdirAll(f.locate(name), 0o777); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *folder) locate(path string) string { return filepath.Join(f.dir, filepath.FromSlash(path)) }

// kindOf tells a site's file from one of the user's own, by how it starts.
// The starts stay as they are, or no later release could update an older site.
func kindOf(path string) files.Kind {
	start := export.AnimationStart
	switch {
	case strings.Contains(path, ".html"): // or what a killed run left of one, as NAME.html.unfinished-1
		return export.PageKind()
	case path == "style.css":
		start = "/* Castaways */"
	case path == "player.js":
		start = "// Plays a" // as the script of every release starts
	}
	return files.Kind{Name: "part of a site made by Castaways", Is: files.StartsWith(start)}
}

// write leaves a file alone if it is up to date, so that an upload can skip it too.
func (f *folder) write(path string, content []byte) error {
	f.wanted.Store(path, true)
	if old, err := os.ReadFile(f.locate(path)); err == nil && bytes.Equal(old, content) {
		return nil
	}
	f.written.Add(1)
	return files.Write(f.locate(path), kindOf(path), content)
}

// keepWhole keeps a file if it is there and was not cut short.
func (f *folder) keepWhole(path, ending string) bool {
	if end, err := readEnd(f.locate(path), int64(len(ending))); err != nil || string(end) != ending {
		return false
	}
	f.wanted.Store(path, true)
	return true
}

// removeStale deletes what an earlier run wrote and this one did not, which may be private by now.
func (f *folder) removeStale() (err error) {
	for _, name := range []string{playersFolder, matchesFolder, animationsFolder} {
		entries, readErr := os.ReadDir(f.locate(name))
		err = errors.Join(err, readErr)
		for _, entry := range entries {
			path := name + "/" + entry.Name()
			if _, wanted := f.wanted.Load(path); !wanted && entry.Type().IsRegular() && f.isOurs(path) {
				err = errors.Join(err, os.Remove(f.locate(path)))
			}
		}
	}
	return err
}

// pageName matches the end of a page's name: the hash of a slug, and a match's seed.
var pageName = regexp.MustCompile(`[0-9a-f]{8}(_\d+)?\.html`)

func (f *folder) isOurs(path string) bool {
	// A page that the user made with "replay --export" starts as the site's do, so only its name tells it apart.
	if strings.Contains(path, ".html") && !pageName.MatchString(path) {
		return false
	}
	file, err := os.Open(f.locate(path))
	if err != nil {
		return false
	}
	defer file.Close()
	return kindOf(path).Is(file)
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
