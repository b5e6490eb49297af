package submission

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Submission is one student's work, not yet read.
type Submission struct {
	Name string
	ID   string // from the course system, if there is one

	list func() ([]item, error)
}

// At returns the submission in a folder or a zip, named after it.
func At(file string) Submission {
	s := Submission{Name: filepath.Base(file), list: func() ([]item, error) { return listFolder(file, MaxFiles) }}
	if info, err := os.Stat(file); err != nil || !info.IsDir() {
		archive := item{name: s.Name, open: func() (io.ReadCloser, error) { return os.Open(file) }}
		s.Name, s.list = stem(s.Name), func() ([]item, error) { return []item{archive}, nil }
	}
	s.Name, s.ID, _ = readMoodleName(s.Name)
	return s
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// Files is a submission's files, by their paths with slashes.
type Files map[string]File

// File is one of them.
type File struct {
	Data       []byte
	Executable bool
}

// Names returns the paths in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Read returns the files, without the folders that wrap them all. Zips among
// them are unpacked until complete accepts the result. Any error is the
// submission's own fault.
func (s Submission) Read(complete func(Files) bool) (Files, error) {
	items, err := s.list()
	if err != nil {
		return nil, err
	}
	r := reader{files: Files{}}
	if err := r.add(".", items); err != nil {
		return nil, err
	}
	for depth := 0; !complete(r.files); depth++ {
		zips := slices.DeleteFunc(r.files.Names(), func(name string) bool { return !IsZip(name) })
		if len(zips) == 0 {
			break
		}
		if depth == maxZipDepth {
			return nil, fmt.Errorf("its zips lie inside one another deeper than the limit of %d", maxZipDepth)
		}
		for _, name := range zips {
			if err := r.unzip(name); err != nil {
				return nil, fmt.Errorf("%.80s: %w", path.Base(name), err)
			}
		}
	}
	files := r.files.unwrapped()
	return files, cmp.Or(files.checkPaths(), files.checkOneAuthor())
}

// reader collects files, and counts them against the limits.
type reader struct {
	files Files
	count int
	bytes int
}

func (r *reader) unzip(name string) error {
	data := r.files[name].Data
	delete(r.files, name)
	items, err := listZip(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	return r.add(stem(name), items)
}

// add reads the items of a folder or a zip into a folder of the submission.
func (r *reader) add(folder string, items []item) error {
	links := Files{}
	for _, found := range items {
		if escapes(found.name) {
			return fmt.Errorf("the path %.100q leads out of its folder", found.name)
		}
		if found.mode.IsDir() || isClutter(path.Clean(found.name)) {
			continue
		}
		data, err := r.read(found)
		if err != nil {
			return err
		}
		name := path.Join(folder, found.name)
		if found.mode&fs.ModeSymlink == 0 {
			r.files[name] = File{data, found.mode&0o100 != 0}
			continue
		}
		if target := string(data); path.IsAbs(target) || escapes(path.Join(path.Dir(found.name), target)) {
			return fmt.Errorf("the link %.100q leads out of its folder", found.name)
		}
		links[name] = File{Data: data}
	}
	return r.copyLinks(links)
}

func (r *reader) read(found item) ([]byte, error) {
	if found.mode.Type()&^fs.ModeSymlink != 0 {
		return nil, fmt.Errorf("%.100q is not a plain file", found.name)
	}
	var data []byte
	file, err := found.open()
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(file, int64(MaxBytes-r.bytes+1)))
		file.Close()
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // the rest is a path of this machine
	}
	if err != nil {
		return nil, fmt.Errorf("%.100q cannot be read: %w", found.name, err)
	}
	return data, r.spend(len(data))
}

func (r *reader) spend(bytes int) error {
	r.count, r.bytes = r.count+1, r.bytes+bytes
	switch {
	case r.count > MaxFiles:
		return tooManyFiles(MaxFiles)
	case r.bytes > MaxBytes:
		return fmt.Errorf("it unpacks to more than the limit of %d MB", MaxBytes>>20)
	}
	return nil
}

// copyLinks puts in each link's place the plain files that it leads to.
func (r *reader) copyLinks(links Files) error {
	plain := r.files.Names()
	for _, link := range links.Names() {
		target := path.Join(path.Dir(link), string(links[link].Data))
		for _, name := range plain {
			if below, ok := strings.CutPrefix(name, target); ok && (below == "" || below[0] == '/') {
				if err := r.spend(len(r.files[name].Data)); err != nil {
					return err
				}
				r.files[link+below] = r.files[name]
			}
		}
	}
	return nil
}

// unwrapped leaves out the folders that hold all the files.
func (f Files) unwrapped() Files {
	names := f.Names()
	if len(names) == 0 {
		return f
	}
	shared, _ := path.Split(names[0])
	for !strings.HasPrefix(names[len(names)-1], shared) {
		shared, _ = path.Split(strings.TrimSuffix(shared, "/"))
	}
	inner := Files{}
	for name, file := range f {
		inner[strings.TrimPrefix(name, shared)] = file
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
func (f Files) checkOneAuthor() error {
	ids := map[string]bool{}
	for name := range f {
		top, _, _ := strings.Cut(name, "/")
		if _, id, _ := readMoodleName(top); id != "" {
			ids[id] = true
		}
	}
	if len(ids) > 1 {
		return fmt.Errorf("it holds the work of %d students; give the download itself to --class", len(ids))
	}
	return nil
}

// Write puts the files into a new folder.
func (f Files) Write(dir string) error {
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
