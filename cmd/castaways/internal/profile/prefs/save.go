package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
)

// Save stores what has changed from before to after, and leaves the file's other
// settings and its comments as they are. A file that does not load, or cannot be
// edited line by line, is first kept aside under the name that Save returns. One
// from a newer version is left alone.
func Save(path string, before, after Preferences) (aside string, err error) {
	changes := changesOf(before, after)
	stored, text, err := load(path)
	_, unreadable := errors.AsType[*fs.PathError](err)
	switch {
	case unreadable, errors.Is(err, tomlfile.ErrNewer):
		return "", err
	case err != nil:
		aside, err = files.KeepAside(path, "bad")
	case strings.TrimSpace(text) != "":
		if edited, ok := edit(text, changes); ok {
			return "", files.Store(path, []byte(edited))
		}
		aside, err = files.KeepAside(path, "old")
	}
	if err != nil {
		return "", err
	}
	return aside, files.Store(path, []byte(newFile(stored, changes)))
}

// changesOf counts all keys as changed if one is, since they must not clash.
func changesOf(before, after Preferences) (changes []field) {
	rebound := false
	for player := range before.Bindings {
		rebound = rebound || before.Bindings[player].Keys != after.Bindings[player].Keys
	}
	old := before.fields()
	for i, f := range after.fields() {
		if f.value != old[i].value || rebound && f.binding != nil {
			changes = append(changes, f)
		}
	}
	return changes
}

func newFile(stored Preferences, changes []field) string {
	var text strings.Builder
	fmt.Fprintf(&text, "# The menu's settings write this file. You may edit it too.\n%s = %d\n",
		tomlfile.VersionKey, fileVersion)
	var table string
	for _, f := range stored.fields() {
		if i := slices.IndexFunc(changes, func(change field) bool { return change.key() == f.key() }); i >= 0 {
			f = changes[i]
		}
		if f.table != table {
			table = f.table
			fmt.Fprintf(&text, "\n[%s]\n", table)
		}
		fmt.Fprintf(&text, "%s = %s\n", f.name, f.value)
	}
	return text.String()
}

// edit rewrites lines until the text loads with every change. That can take
// more than one pass, as a key that is left out follows those that are given.
func edit(text string, changes []field) (edited string, ok bool) {
	const passes = 4
	text = setLine(text, field{name: tomlfile.VersionKey, value: strconv.Itoa(fileVersion)})
	for range passes {
		loaded, err := parse("", text)
		if err != nil {
			return "", false
		}
		fields, done := loaded.fields(), true
		for _, change := range changes {
			isMade := func(f field) bool { return f.key() == change.key() && f.value == change.value }
			if !slices.ContainsFunc(fields, isMade) {
				text, done = setLine(text, change), false
			}
		}
		if done {
			return text, true
		}
	}
	return "", false
}

// setLine gives a setting its value, on the line that it has or on a new one.
// It knows the TOML that people write; edit finds out if that was not enough.
func setLine(text string, f field) string {
	header := regexp.MustCompile(`^\s*\[\s*(\w+)\s*\]`)
	setting := regexp.MustCompile(`^\s*([\w.]+)\s*=\s*('[^']*'|"(?:[^"\\]|\\.)*"|\w+)`)
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")

	table, insertAt, newLine := "", -1, f.name+" = "+f.value
	if f.table == "" {
		insertAt = 0
	}
	for i, line := range lines {
		if match := header.FindStringSubmatch(line); match != nil {
			if table = strings.ToLower(match[1]); table == f.table {
				insertAt = i + 1
			}
		}
		match := setting.FindStringSubmatchIndex(line)
		if match == nil {
			continue
		}
		key := strings.ToLower(line[match[2]:match[3]])
		switch {
		case table == f.table && key == f.name, table == "" && key == f.key():
			lines[i] = line[:match[4]] + f.value + line[match[5]:]
			return strings.Join(lines, "\n") + "\n"
		case table == "" && strings.HasPrefix(key, f.table+"."):
			insertAt, newLine = i+1, f.key()+" = "+f.value
		case table == f.table && table != "":
			insertAt = i + 1
		}
	}
	if insertAt < 0 {
		lines = append(lines, "", "["+f.table+"]")
		insertAt = len(lines)
	}
	return strings.Join(slices.Insert(lines, insertAt, newLine), "\n") + "\n"
}
