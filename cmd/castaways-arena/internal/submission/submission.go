// Package submission reads what students hand in, a file, a folder or an archive, alone
// or in a course system's download. None of it is trusted: a submission is checked
// and held in memory before any of it reaches the disk, and never as a link.
package submission

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Limits on one submission, with the zips inside it unpacked.
const (
	maxFiles    = 5000
	maxBytes    = 64 << 20
	maxZipDepth = 3
	maxPath     = 512 // bytes
	maxName     = 255 // bytes, for each part of a path

	// maxClassFiles limits a whole download.
	maxClassFiles = 1_000_000
)

// Submission is the work of one student or group, not yet read.
type Submission struct {
	Name    string
	ID      string   // from the course system, if there is one
	Group   bool     // it is known to be a group's; Moodle names most groups just as it does students
	Members []string // the ids of a group's members, if the download has them

	// AsBefore reads it as the releases did that knew only zips and Moodle's students,
	// so that a league which one of them began keeps its players.
	AsBefore bool

	list   func(asBefore bool) ([]item, error)
	serial int64 // Canvas's number for its last upload
}

// At returns the submission in a folder or an archive, named after it.
func At(file string) Submission {
	s := Submission{Name: filepath.Base(file)}
	s.list = func(asBefore bool) ([]item, error) { return listFolder(file, maxFiles, asBefore, nil) }
	if info, err := os.Stat(file); err != nil || !info.IsDir() {
		s = ofArchive(s.Name, func() (io.ReadCloser, error) { return os.Open(file) })
	}
	s.Name = tidyName(s.Name)
	if l, _ := moodle.read(s.Name); l.id != "" {
		s.Name, s.ID = l.name, l.id
	}
	return s
}

func ofArchive(name string, open func() (io.ReadCloser, error)) Submission {
	return Submission{Name: stem(name), list: func(bool) ([]item, error) { return []item{{name, 0, open}}, nil }}
}

// Inside returns what an archive among the files holds, or nothing if it cannot be read.
func (f Files) Inside(archive string) Files {
	name := path.Base(archive)
	work, _ := ofArchive(name, f[archive].open).Read(func(files Files) bool { return files[name].Data == nil })
	return work.Files
}

// Work is a submission that has been read.
type Work struct {
	Files        Files    // without the folders that wrap them all
	Unpacked     Files    // the archives that have become folders among them
	Environments []string // the folders that were passed over
}

// Read unpacks the archives among the files until complete accepts the result.
// Any error is the submission's own fault.
func (s Submission) Read(complete func(Files) bool) (Work, error) {
	items, err := s.list(s.AsBefore)
	if err != nil {
		return Work{}, err
	}
	r, unpacked := reader{files: Files{}, asBefore: s.AsBefore}, Files{}
	if err := r.add(".", items); err != nil {
		return Work{}, err
	}
	for depth := 0; !complete(r.files); depth++ {
		archives := r.files.Matching(func(name string) bool { return isZip(name) || !s.AsBefore && IsArchive(name) })
		if len(archives) == 0 {
			break
		}
		if depth == maxZipDepth {
			return Work{}, fmt.Errorf("its zips lie inside one another deeper than the limit of %d", maxZipDepth)
		}
		if err := r.unpackAll(archives, unpacked); err != nil {
			return Work{}, err
		}
	}
	wrapper := r.files.wrapper(s.AsBefore)
	work := Work{r.files.below(wrapper), unpacked.below(wrapper), r.environments}
	if err := work.Files.checkPaths(); err != nil {
		return Work{}, err
	}
	return work, work.Files.checkOneAuthor(s.AsBefore)
}

// For returns the files as an entry's author had them. An archive that does not hold the entry, such
// as a model, is there packed as well. What was handed in beside the one that does lies beside the entry.
func (w Work) For(entry string, isSource func(name string) bool) Files {
	files, outside := maps.Clone(w.Files), map[string]bool{}
	for name, archive := range w.Unpacked {
		if strings.HasPrefix(entry, stem(name)+"/") {
			outside[path.Dir(name)] = true
		} else {
			files[name] = archive
		}
	}
	beside := Files{}
	for _, name := range files.Matching(func(name string) bool { return outside[path.Dir(name)] && !isSource(name) }) {
		beside[path.Join(path.Dir(entry), path.Base(name))] = files[name]
	}
	files.Add(beside)
	return files
}

// ReadFile returns a submission of one file, which may be a link to anywhere.
func ReadFile(file string) (Files, error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	own := item{filepath.Base(file), info.Mode(), func() (io.ReadCloser, error) { return os.Open(file) }}
	data, err := new(reader).read(own)
	files := Files{own.name: {data, own.mode&0o111 != 0}}
	return files, cmp.Or(err, files.checkPaths())
}

// ReadFolder returns the modules and data in a folder, and below it. Nobody packed
// it to be handed in, so what cannot be part of a player is passed over: hidden
// files, environments, links that lead out, and the real paths that skip accepts.
func ReadFolder(folder string, skip func(path string) bool) (Files, error) {
	items, err := listFolder(folder, maxFiles, false, func(path string) bool {
		return strings.HasPrefix(filepath.Base(path), ".") || skip(path)
	})
	if err != nil {
		return nil, err
	}
	r := reader{files: Files{}}
	err = r.add(".", slices.DeleteFunc(items, func(found item) bool {
		if target, err := os.Readlink(filepath.Join(folder, found.name)); err == nil {
			return linkEscapes(found.name, target)
		}
		return !found.mode.IsRegular()
	}))
	return r.files, cmp.Or(err, r.files.checkPaths())
}
