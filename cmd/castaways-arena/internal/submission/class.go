package submission

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Class is a course system's download.
type Class struct {
	Students []Submission // by name
	Strays   []string     // what belongs to nobody, and was left out
	Doubts   []string     // what could have been read in another way, in sentences
}

// ClassReader reads downloads.
type ClassReader struct {
	IsSource func(name string) bool
	Known    []string // the names in the league that it is for
	AsBefore bool     // see [Submission.AsBefore]
}

// upload is an item of a download, with what its name says.
type upload struct {
	item
	label
}

// Read lists a folder or a zip. What lies at its top belongs to whom its name says.
func (r ClassReader) Read(file string) (Class, error) {
	items, err := r.list(file)
	if err != nil {
		return Class{}, fmt.Errorf("%s: %w", file, err)
	}
	var class Class
	items = slices.DeleteFunc(items, func(found item) bool {
		if escapes(topOf(found.name) + "/") {
			class.Strays = append(class.Strays, found.name)
			return true
		}
		return found.name == "" || isClutter(found.name) && !strings.Contains(found.name, "../")
	})

	owned := r.sort(r.withoutWrappers(items), &class)
	inOrder := func(a, b author) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id)) }
	for _, who := range slices.SortedFunc(maps.Keys(owned), inOrder) {
		uploads := owned[who]
		files := r.latest(uploads)
		student := Submission{
			Name: who.name, ID: who.id, Group: uploads[0].system == moodle && who.id == "", AsBefore: r.AsBefore,
			list: func(bool) ([]item, error) { return files, nil }, serial: uploads[0].serial,
		}
		class.Students = append(class.Students, student)
		if len(owned) == 1 && uploads[0].system == nil && r.countPrograms(files) > 1 {
			class.Doubts = append(class.Doubts, fmt.Sprintf("the folder %.60q is taken for one student's; "+
				"if each of its files is a student's, give that folder itself to --class", who.name))
		}
	}
	if len(class.Students) == 0 {
		return class, fmt.Errorf("%s holds no submission: each is a folder, an archive or a file at its top", file)
	}
	if !r.AsBefore {
		class.joinMoodleGroups()
		class.joinCanvasGroups()
	}
	return class, nil
}

// sort gives each item to its author, under the name that the author gave it, or else to the strays.
func (r ClassReader) sort(items []item, class *Class) map[author][]upload {
	labels := readLabels(items, r.AsBefore)
	owned := map[author][]upload{}
	for _, found := range items {
		top, below, inFolder := strings.Cut(found.name, "/")
		l, labelled := labels[top]
		switch {
		case inFolder || found.mode.IsDir():
			found.name = below
			if !labelled {
				l.name = tidyName(top)
			}
		case labelled && l.file == "" && l.attempt != "": // a receipt
			found = item{mode: os.ModeDir}
		case labelled:
			found.name = cmp.Or(l.file, top)
		case r.isProgram(top) || !r.AsBefore && isHandedIn(top, len(labels) > 0):
			l.name = stem(tidyName(top))
		default:
			class.Strays = append(class.Strays, top)
			continue
		}
		owned[l.author] = append(owned[l.author], upload{found, l})
	}
	return owned
}

// teachersFile finds what is kept beside a class's work.
var teachersFile = regexp.MustCompile(
	`(?i)^(\.|(readme|leiame|index|notes|grades|makefile)(\.|$))|\.(csv|tsv|xlsx?|ods|json|toml|log|replay)$`)

// isHandedIn reports whether a file that cannot play still earns its author a row.
func isHandedIn(name string, othersAreLabelled bool) bool {
	return RemedyFor(name) != "" || !othersAreLabelled && !teachersFile.MatchString(name)
}

func (r ClassReader) isProgram(name string) bool {
	return r.IsSource(name) || isZip(name) || !r.AsBefore && IsArchive(name)
}

func (r ClassReader) countPrograms(items []item) (n int) {
	for _, found := range items {
		if path.Dir(found.name) == "." && r.isProgram(found.name) {
			n++
		}
	}
	return n
}

// usedBefore finds the number, or the UUID, that Canvas adds to a name which its author has uploaded before.
var usedBefore = regexp.MustCompile(`-(?:\d{1,3}|[0-9a-f]{8}-[0-9a-f-]{27})((?:\.\w+)*)$`)

// latest returns the files of an author's last attempt.
func (r ClassReader) latest(uploads []upload) (items []item) {
	slices.SortStableFunc(uploads, func(a, b upload) int {
		return cmp.Or(cmp.Compare(b.attempt, a.attempt), cmp.Compare(b.serial, a.serial))
	})
	taken := map[string]bool{}
	for _, u := range uploads {
		if u.attempt != uploads[0].attempt {
			break
		}
		if u.system != canvas {
			items = append(items, u.item)
			continue
		}
		names := []string{usedBefore.ReplaceAllString(u.name, "$1")}
		if !r.isProgram(names[0]) { // data may really be called level-1.txt
			names = append(names, u.name)
		}
		for _, name := range names {
			if key := strings.ToLower(name); !taken[key] {
				taken[key], u.name = true, name
				items = append(items, u.item)
			}
		}
	}
	return items
}

// list leaves a zip open, for its students to be read from; the garbage collector closes it.
func (r ClassReader) list(file string) ([]item, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, cmp.Or(errors.Unwrap(err), err)
	case info.IsDir():
		return listFolder(file, maxClassFiles, r.AsBefore, nil)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a folder or a zip")
	}
	archive, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	items, err := listZip(archive, info.Size(), r.AsBefore)
	if len(items) > maxClassFiles {
		return nil, tooManyFiles(maxClassFiles)
	}
	return items, err
}

// withoutWrappers goes into a folder that holds everything, unless that is one student's.
func (r ClassReader) withoutWrappers(items []item) []item {
	for len(items) > 0 {
		top := topOf(items[0].name)
		if _, isStudent := moodle.read(top); isStudent || slices.Contains(r.Known, tidyName(top)) {
			break
		}
		var inner []item
		for _, found := range items {
			if found.name == top && found.mode.IsDir() {
				continue
			}
			below, inside := strings.CutPrefix(found.name, top+"/")
			name := strings.ToLower(stem(below))
			if !inside || escapes(below) || name == "player" || name == "main" && !r.AsBefore {
				return items
			}
			found.name = below
			inner = append(inner, found)
		}
		if len(inner) == 0 {
			break
		}
		items = inner
	}
	return items
}

func topOf(name string) string {
	top, _, _ := strings.Cut(name, "/")
	return top
}
