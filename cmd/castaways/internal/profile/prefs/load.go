package prefs

import (
	"fmt"

	"github.com/castaways/castaways/cmd/internal/files"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/input"
)

// fileVersion 2 added the language, effects, the bell, steering, the fifth key and players 3 and 4.
const fileVersion = 2

// Load reads a preferences file. Without one, or with an error, it returns the defaults.
func Load(path string) (Preferences, error) {
	p, _, err := load(path)
	if err != nil {
		return p, fmt.Errorf("preferences: %w", err)
	}
	return p, nil
}

// load takes a missing file for an empty one.
func load(path string) (p Preferences, text string, err error) {
	text, err = files.ReadText(path)
	if err != nil && !files.IsMissing(err) {
		return Default(), "", err
	}
	p, err = parse(path, text)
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
		if err := fields[setting.Key].set(setting); err != nil {
			return Default(), err
		}
	}
	p.Bindings.Complete()
	return p, nil
}
