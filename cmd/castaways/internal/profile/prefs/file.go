package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/input"
)

// fileVersion 2 added the language, effects, the bell, steering, the fifth key and players 3 and 4.
const fileVersion = 2

// Load reads a preferences file. Defaults stand in for whatever is missing, or has a mistake.
func Load(path string) (Preferences, error) {
	p, _, err := load(path)
	if err != nil {
		return p, fmt.Errorf("preferences: %w", err)
	}
	return p, nil
}

// load takes a missing file for an empty one. In the text that it returns, mistakes have become comments.
func load(path string) (p Preferences, text string, err error) {
	text, err = files.ReadText(path)
	if err != nil && !files.IsMissing(err) {
		return Default(), "", err
	}
	if p, err = parse(path, text); err != nil {
		text = tomlfile.Salvage(text, func(text string) (err error) {
			p, err = parse(path, text)
			return err
		})
	}
	return p, text, err
}

func parse(path, text string) (Preferences, error) {
	// Only the eight keys of version 1 are taken beforehand. The others get what the file leaves free.
	p := Default()
	p.Bindings = input.Bindings{}
	defaults := input.DefaultBindings()
	for player, controls := range defaults[:2] {
		copy(p.Bindings[player].Keys[:input.Special], controls.Keys[:])
	}

	var known []string
	fields := map[string]field{}
	for _, f := range p.fields() {
		known = append(known, f.key())
		fields[f.key()] = f
	}
	settings, err := tomlfile.Parse(path, text, fileVersion, known)
	if err != nil {
		return Default(), err
	}
	// Every key that the file rebinds is freed before any is bound, so that it may swap two.
	for _, setting := range settings {
		if key := fields[setting.Key].binding; key != nil {
			*key = ""
		}
	}
	for _, setting := range settings {
		fields[setting.Key].read(setting)
	}
	if err := settings.Err(); err != nil {
		return Default(), err
	}
	p.Bindings.Complete()
	return p, nil
}

// Save stores what has changed from before to after, and leaves the file's other
// settings and its comments as they are. A file that has a mistake, or cannot be
// edited line by line, is first kept aside under the name that Save returns. One
// from a newer version is left alone.
func Save(path string, before, after Preferences) (aside string, err error) {
	if unlock, err := files.Lock(path); err == nil { // a file may be writable in a folder that is not
		defer unlock()
	}
	stored, text, err := load(path)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable || errors.Is(err, tomlfile.ErrNewer) {
		return "", err
	}
	changes, isBlank := changesOf(before, after), strings.TrimSpace(text) == ""
	edited, editable := edit(text, changes)
	if err != nil {
		aside, err = files.KeepAside(path, "bad")
	} else if !editable && !isBlank {
		aside, err = files.KeepAside(path, "old")
	}
	if err != nil {
		return "", err
	}
	if !editable || isBlank {
		edited = newFile(stored, changes)
	}
	return aside, files.Store(path, []byte(edited))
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
	text = tomlfile.Set(text, tomlfile.VersionKey, strconv.Itoa(fileVersion))
	for range passes {
		loaded, err := parse("", text)
		if err != nil {
			return "", false
		}
		fields, done := loaded.fields(), true
		for _, change := range changes {
			isMade := func(f field) bool { return f.key() == change.key() && f.value == change.value }
			if !slices.ContainsFunc(fields, isMade) {
				text, done = tomlfile.Set(text, change.key(), change.value), false
			}
		}
		if done {
			return text, true
		}
	}
	return "", false
}
