package submission

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Class is a course system's download.
type Class struct {
	Students []Submission // by name
	Strays   []string     // what belongs to nobody, and was left out
}

// ReadClass lists a folder or a zip. Each folder or zip at its top is a student,
// and so is each file that isProgram accepts or that has a name from Moodle.
func ReadClass(file string, isProgram func(name string) bool) (Class, error) {
	items, err := listClass(file)
	if err != nil {
		return Class{}, fmt.Errorf("%s: %w", file, err)
	}
	var class Class
	items = slices.DeleteFunc(items, func(found item) bool {
		top, _, _ := strings.Cut(found.name, "/")
		if escapes(top + "/") {
			class.Strays = append(class.Strays, found.name)
			return true
		}
		return found.name == "" || isClutter(found.name) && !strings.Contains(found.name, "../")
	})

	type student struct{ name, id string }
	owned := map[student][]item{}
	for _, found := range withoutWrappers(items) {
		top, below, inFolder := strings.Cut(found.name, "/")
		name, id, fileName := readMoodleName(top)
		switch {
		case inFolder || found.mode.IsDir():
			found.name = below
		case id != "":
			found.name = cmp.Or(fileName, top)
		case IsZip(top) || isProgram(top):
			name = stem(name)
		default:
			class.Strays = append(class.Strays, top)
			continue
		}
		owned[student{name, id}] = append(owned[student{name, id}], found)
	}
	inOrder := func(a, b student) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.id, b.id)) }
	for _, s := range slices.SortedFunc(maps.Keys(owned), inOrder) {
		list := func() ([]item, error) { return owned[s], nil }
		class.Students = append(class.Students, Submission{s.name, s.id, list})
	}
	if len(class.Students) == 0 {
		return class, fmt.Errorf("%s holds no submission: each is a folder, a zip or a source file at its top", file)
	}
	return class, nil
}

// listClass leaves a zip open, for its students to be read from; the garbage collector closes it.
func listClass(file string) ([]item, error) {
	info, err := os.Stat(file)
	switch {
	case err != nil:
		return nil, cmp.Or(errors.Unwrap(err), err)
	case info.IsDir():
		return listFolder(file, maxClassFiles, nil)
	case !info.Mode().IsRegular():
		return nil, errors.New("not a folder or a zip")
	}
	archive, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	items, err := listZip(archive, info.Size())
	if len(items) > maxClassFiles {
		return nil, tooManyFiles(maxClassFiles)
	}
	return items, err
}

// withoutWrappers goes into a folder that holds everything, unless that is one student's.
func withoutWrappers(items []item) []item {
	for len(items) > 0 {
		top, _, _ := strings.Cut(items[0].name, "/")
		if _, id, _ := readMoodleName(top); id != "" {
			break
		}
		var inner []item
		for _, found := range items {
			if found.name == top && found.mode.IsDir() {
				continue
			}
			below, inside := strings.CutPrefix(found.name, top+"/")
			if !inside || escapes(below) || strings.EqualFold(stem(below), "player") {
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

// readMoodleName splits "Ana Lima_1001_assignsubmission_file". In a download without
// folders the name of the student's file follows. Any other name has no id.
func readMoodleName(full string) (name, id, file string) {
	before, after, found := strings.Cut(full, "_assignsubmission_")
	if cut := strings.LastIndex(before, "_"); found && cut > 0 && cut < len(before)-1 {
		_, file, _ = strings.Cut(after, "_")
		full, id = before[:cut], before[cut+1:]
	}
	// A Mac spells an accent apart from its letter.
	return cmp.Or(norm.NFC.String(strings.Join(strings.Fields(full), " ")), "?"), id, file
}
