package submission

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// item is a file or a link that is yet to be read.
type item struct {
	name string // with slashes; it may lead anywhere
	mode fs.FileMode
	open func() (io.ReadCloser, error) // for a link, gives its target
}

// isClutter reports whether a path lies in what systems and editors leave behind.
func isClutter(name string) bool {
	clutter := []string{
		"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini",
		".git", ".svn", ".idea", ".vscode", "__pycache__", ".ipynb_checkpoints", ".venv", "venv",
	}
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains(clutter, part) || strings.HasPrefix(part, "._")
	})
}

// listFolder gives up once it has more files and folders than the limit. skip may be nil.
// It keeps out of environments, which are large, unless it is to list them whole.
func listFolder(root string, limit int, wholeEnvironments bool, skip func(path string) bool) ([]item, error) {
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	var items []item
	err = filepath.WalkDir(root, func(file string, entry fs.DirEntry, err error) error {
		name, _ := filepath.Rel(root, file) // it lies below root
		name = filepath.ToSlash(name)
		switch {
		case file == root:
			return err
		case len(items) >= limit:
			return tooManyFiles(limit)
		case skip != nil && skip(file):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case err != nil: // reading this item fails, and so refuses only the student who owns the folder
			items = append(items, item{name: name + "/?", open: func() (io.ReadCloser, error) { return nil, err }})
		case entry.IsDir() && (isClutter(name) || HoldsLeague(file) || holdsSite(file)):
			return fs.SkipDir
		case entry.IsDir() && !wholeEnvironments && isEnvironmentPart(file):
			return fs.SkipDir
		case entry.IsDir():
			items = append(items, item{name: name, mode: fs.ModeDir})
		default:
			items = append(items, diskItem(name, file))
		}
		return nil
	})
	return items, err
}

// HoldsLeague spots a league's own results, which may well lie among its players.
func HoldsLeague(folder string) bool {
	locks, _ := fs.Glob(os.DirFS(folder), ".journal*.jsonl.lock")
	return len(locks) > 0
}

// SiteList is the file in which a site lists what it consists of.
const SiteList = ".castaways-files"

// holdsSite spots the pages that were made of those results.
func holdsSite(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, SiteList))
	return err == nil
}

func diskItem(name, file string) item {
	found := item{name: name, open: func() (io.ReadCloser, error) { return os.Open(file) }}
	if info, err := os.Lstat(file); err == nil {
		found.mode = info.Mode()
	}
	if found.mode&fs.ModeSymlink != 0 {
		found.open = func() (io.ReadCloser, error) {
			target, err := os.Readlink(file)
			return io.NopCloser(strings.NewReader(target)), err
		}
	}
	return found
}

// escapes reports whether a path leads out of the folder that it starts in, on any system.
func escapes(name string) bool {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	hasDrive := len(name) >= 2 && name[1] == ':'
	return hasDrive || path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../")
}

func linkEscapes(link, target string) bool {
	return path.IsAbs(target) || escapes(path.Join(path.Dir(link), target))
}

func tooManyFiles(limit int) error {
	return fmt.Errorf("it has more than the limit of %d files", limit)
}
