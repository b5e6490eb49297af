// Package submission reads what students hand in, a file, a folder or a zip, alone or
// in a course system's download. None of it is trusted: a submission is checked
// and held in memory before any of it reaches the disk, and never as a link.
package submission

import (
	"fmt"
	"io"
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

// Submission is one student's work, not yet read.
type Submission struct {
	Name string
	ID   string // from the course system, if there is one

	list func() ([]item, error)
}

// At returns the submission in a folder or a zip, named after it.
func At(file string) Submission {
	s := Submission{Name: filepath.Base(file)}
	s.list = func() ([]item, error) { return listFolder(file, maxFiles, nil) }
	if info, err := os.Stat(file); err != nil || !info.IsDir() {
		archive := item{name: s.Name, open: func() (io.ReadCloser, error) { return os.Open(file) }}
		s.Name, s.list = stem(s.Name), func() ([]item, error) { return []item{archive}, nil }
	}
	s.Name, s.ID, _ = readMoodleName(s.Name)
	return s
}

// IsZip reports whether a file is a zip, by its name.
func IsZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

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
		zips := r.files.Matching(IsZip)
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
	if err := files.checkPaths(); err != nil {
		return nil, err
	}
	return files, files.checkOneAuthor()
}

// ReadFile returns a submission of one file.
func ReadFile(file string) (Files, error) { return readWith(file, nil) }

// ReadBeside returns a file with the modules and data in its folder, and below that. Nobody
// packed that folder to be handed in, so what cannot be part of a player is passed over:
// hidden files, virtual environments, links that lead out, and the real paths that skip accepts.
func ReadBeside(file string, skip func(path string) bool) (Files, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	items, err := listFolder(filepath.Dir(file), maxFiles, func(path string) bool {
		_, err := os.Stat(filepath.Join(path, "pyvenv.cfg"))
		return err == nil || strings.HasPrefix(filepath.Base(path), ".") || skip(path)
	})
	if err != nil {
		return nil, err
	}
	return readWith(file, slices.DeleteFunc(items, func(found item) bool {
		if found.name == filepath.Base(file) {
			return true
		}
		if target, err := os.Readlink(filepath.Join(filepath.Dir(file), found.name)); err == nil {
			return linkEscapes(found.name, target)
		}
		return !found.mode.IsRegular()
	}))
}

// readWith reads a file, which may be a link to anywhere, and some items of its folder.
func readWith(file string, items []item) (Files, error) {
	info, err := os.Stat(file)
	if err != nil {
		return nil, err
	}
	own := item{filepath.Base(file), info.Mode(), func() (io.ReadCloser, error) { return os.Open(file) }}
	r := reader{files: Files{}}
	data, err := r.read(own)
	if err != nil {
		return nil, err
	}
	r.files[own.name] = File{data, own.mode&0o111 != 0}
	if err := r.add(".", items); err != nil {
		return nil, err
	}
	return r.files, r.files.checkPaths()
}
