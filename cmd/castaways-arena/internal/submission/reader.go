package submission

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// reader collects files, and counts them against the limits.
type reader struct {
	files        Files
	asBefore     bool
	environments []string // that it passed over

	totalFiles, totalBytes int // archives and what they unpack to count alike
}

var errTooLarge = fmt.Errorf("it unpacks to more than the limit of %d MB", maxBytes>>20)

// unpackAll moves some archives to unpacked. One that was handed in twice becomes only one folder.
func (r *reader) unpackAll(archives []string, unpacked Files) error {
	seen := map[[sha256.Size]byte]bool{}
	for _, name := range archives {
		unpacked[name] = r.files[name]
		sum := sha256.Sum256(r.files[name].Data)
		if seen[sum] && !r.asBefore {
			delete(r.files, name)
		} else if err := r.unpack(name); err != nil {
			return fmt.Errorf("%.80s: %w", path.Base(name), err)
		}
		seen[sum] = true
	}
	return nil
}

// unpack puts a folder in the place of an archive, or a plain file in that of a compressed one.
// An archive is often renamed to the ending that was asked for, so its first bytes decide.
func (r *reader) unpack(name string) (err error) {
	data := r.files[name].Data
	delete(r.files, name)
	var items []item
	switch stream := decompress(data); {
	case r.asBefore || stream == nil && (isZip(name) || bytes.HasPrefix(data, []byte("PK\x03\x04"))):
		items, err = listZip(bytes.NewReader(data), int64(len(data)), r.asBefore)
	case stream == nil:
		items, err = listTar(bytes.NewReader(data))
	case isTar(decompress(data)):
		items, err = listTar(stream)
	default:
		open := func() (io.ReadCloser, error) { return io.NopCloser(stream), nil }
		plain, err := r.read(item{name: path.Base(name), open: open})
		r.files.Add(Files{stem(name): {Data: plain}})
		return err
	}
	if err != nil {
		return err
	}
	return r.add(stem(name), items)
}

// add reads the items of a folder or an archive into a folder of the submission.
func (r *reader) add(folder string, items []item) error {
	if !r.asBefore {
		var environments []string
		items, environments = withoutEnvironments(items)
		r.environments = append(r.environments, environments...)
	}
	links := map[string]string{} // to their targets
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
		target := string(data)
		if linkEscapes(found.name, target) {
			return fmt.Errorf("the link %.100q leads out of its folder", found.name)
		}
		links[name] = target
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
		data, err = io.ReadAll(io.LimitReader(file, int64(maxBytes-r.totalBytes+1)))
		file.Close()
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err // the rest is a path of this machine
	}
	if err != nil {
		return nil, fmt.Errorf("%.100q cannot be read: %w", found.name, err)
	}
	return data, r.count(len(data))
}

// count adds a file of some size to the totals.
func (r *reader) count(size int) error {
	r.totalFiles++
	r.totalBytes += size
	switch {
	case r.totalFiles > maxFiles:
		return tooManyFiles(maxFiles)
	case r.totalBytes > maxBytes:
		return errTooLarge
	}
	return nil
}

// copyLinks puts in each link's place the plain files that it leads to.
func (r *reader) copyLinks(links map[string]string) error {
	plain := r.files.Names()
	for _, link := range slices.Sorted(maps.Keys(links)) {
		target := path.Join(path.Dir(link), links[link])
		for _, name := range plain {
			if below, ok := strings.CutPrefix(name, target); ok && (below == "" || below[0] == '/') {
				if err := r.count(len(r.files[name].Data)); err != nil {
					return err
				}
				r.files[link+below] = r.files[name]
			}
		}
	}
	return nil
}
