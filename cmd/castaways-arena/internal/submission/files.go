package submission

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Files is a submission's files, by their paths with slashes.
type Files map[string]File

// File is one of them.
type File struct {
	Data       []byte
	Executable bool
}

func (f File) open() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(f.Data)), nil }

// Names returns the paths in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Matching returns the wanted paths in order.
func (f Files) Matching(wanted func(name string) bool) []string {
	return slices.DeleteFunc(f.Names(), func(name string) bool { return !wanted(name) })
}

// Write puts the files into a new folder.
func (f Files) Write(dir string) error {
	// A process that started meanwhile would hold a script open, and that could not run: "text file busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	for name, file := range f {
		target := filepath.Join(dir, filepath.FromSlash(name))
		mode := fs.FileMode(0o600)
		if file.Executable {
			mode = 0o700
		}
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(target, file.Data, mode); err != nil {
			return err
		}
	}
	return nil
}

// Digest changes with any file's path or content, but not with how they were packed.
func (f Files) Digest() string {
	hash := sha256.New()
	for _, name := range f.Names() {
		fmt.Fprintf(hash, "%q %x\n", name, sha256.Sum256(f[name].Data))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Add adds those of some other files whose paths are free.
func (f Files) Add(others Files) {
	folders := map[string]bool{}
	for name := range f {
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	for name, file := range others {
		taken := folders[name]
		for above := name; above != "." && !taken; above = path.Dir(above) {
			_, taken = f[above]
		}
		if !taken {
			f[name] = file
		}
	}
}

// wrapper returns the folders that hold all the files, with a slash after each.
// A package of Python's is not one of them, as its modules import it by its name.
func (f Files) wrapper(asBefore bool) string {
	names := f.Names()
	if len(names) == 0 {
		return ""
	}
	shared, _ := path.Split(names[0])
	isPackage := func(folder string) bool {
		_, hasInit := f[folder+"__init__.py"]
		_, hasMain := f[folder+"__main__.py"]
		return folder != "" && !asBefore && (hasInit || hasMain)
	}
	for !strings.HasPrefix(names[len(names)-1], shared) || isPackage(shared) {
		shared, _ = path.Split(strings.TrimSuffix(shared, "/"))
	}
	return shared
}

func (f Files) below(wrapper string) Files {
	inner := Files{}
	for name, file := range f {
		if rest, inside := strings.CutPrefix(name, wrapper); inside {
			inner[rest] = file
		}
	}
	return inner
}

// checkPaths refuses what no disk would take, so that a failure to write is never a student's doing.
func (f Files) checkPaths() error {
	for _, name := range f.Names() {
		tooLong := len(name) > maxPath ||
			slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return len(part) > maxName })
		if _, err := filepath.Localize(strings.ToValidUTF8(name, "_")); err != nil || tooLong || name == "." {
			return fmt.Errorf("%.100q cannot be the name of a file", name)
		}
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if _, isFile := f[folder]; isFile {
				return fmt.Errorf("%.100q is both a file and a folder", folder)
			}
		}
	}
	return nil
}

// checkOneAuthor spots a whole download, of which one student would play under its name.
func (f Files) checkOneAuthor(asBefore bool) error {
	var items []item
	for name, file := range f {
		items = append(items, item{name: name, open: file.open})
	}
	ids := map[string]bool{}
	for _, l := range readLabels(items, asBefore) {
		if l.system != canvas || l.serial > 0 && strings.EqualFold(stem(l.file), "player") { // data has such names too
			ids[l.id] = true
		}
	}
	if len(ids) > 1 {
		return fmt.Errorf("it holds the work of %d students; give the download itself to --class", len(ids))
	}
	return nil
}
