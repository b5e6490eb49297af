package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/castaways/castaways/cmd/castaways/internal/userfile"
	"github.com/castaways/castaways/cmd/internal/seaflags"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

const fileVersion = 1

// Path returns where the user's preferences are kept.
func Path() string { return filepath.Join(seaflags.ConfigDir(), "preferences.toml") }

// field is one key of the file. All values are text.
type field struct {
	table, name string
	value       string
	binding     *input.Key // if the field is a key of the keyboard
	set         func(tomlfile.Setting) error
}

func (p *Preferences) fields() []field {
	fields := []field{
		choiceField("look", "style", &p.Style, render.Styles()),
		choiceField("look", "palette", &p.Palette, render.Palettes()),
		choiceField("keyboard", "rowing", &p.Rowing, Rowings()),
	}
	for player, keys := range p.Keys {
		table := fmt.Sprint("player", sim.Player(player).Number())
		fields = append(fields, nameField(table, &p.Names[player]))
		for action := range keys {
			fields = append(fields, p.keyField(table, sim.Player(player), input.Action(action)))
		}
	}
	return fields
}

func choiceField[T ~string](table, name string, target *T, choices []T) field {
	return field{table, name, string(*target), nil, func(s tomlfile.Setting) error {
		text, _ := s.Text()
		if *target = T(strings.ToLower(strings.TrimSpace(text))); !slices.Contains(choices, *target) {
			return s.MustBe("one of " + list(choices))
		}
		return nil
	}}
}

func nameField(table string, target *string) field {
	return field{table, "name", *target, nil, func(s tomlfile.Setting) error {
		text, ok := s.Text()
		if *target = strings.TrimSpace(text); !ok || utf8.RuneCountInString(*target) > MaxNameLength {
			return s.MustBe(fmt.Sprintf("a text of at most %d characters", MaxNameLength))
		}
		return nil
	}}
}

func (p *Preferences) keyField(table string, player sim.Player, action input.Action) field {
	binding := &p.Keys[player][action]
	return field{table, action.String(), string(*binding), binding, func(s tomlfile.Setting) error {
		text, _ := s.Text()
		key, ok := terminal.ParseKey(text)
		if !ok {
			return s.MustBe("one character in quotes, or one of " + list(slices.DeleteFunc(terminal.NamedKeys(), Pauses)))
		}
		if err := p.Bind(player, action, key); err != nil {
			return s.Errorf("must be a free key, but %w", err)
		}
		return nil
	}}
}

func list[T ~string](words []T) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(words), "[]"), " ", ", ")
}

// Load reads a preferences file. Without one, or with an error, it returns the defaults.
func Load(path string) (Preferences, error) {
	p := Default()
	var keys []string
	fields := map[string]field{}
	for _, f := range p.fields() {
		key := f.table + "." + f.name
		keys, fields[key] = append(keys, key), f
	}
	settings, err := tomlfile.Read(path, fileVersion, keys)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return p, nil
	}
	if err == nil {
		err = apply(settings, fields)
	}
	if err != nil {
		return Default(), fmt.Errorf("preferences: %w", err)
	}
	p.Layout = p.Keys.Layout()
	p.Layout.Complete()
	return p, nil
}

// apply frees every key that the file rebinds before it binds any, so that the
// file may swap two keys.
func apply(settings []tomlfile.Setting, fields map[string]field) error {
	for _, setting := range settings {
		if key := fields[setting.Key].binding; key != nil {
			*key = ""
		}
	}
	for _, setting := range settings {
		if err := fields[setting.Key].set(setting); err != nil {
			return err
		}
	}
	return nil
}

// Save writes the file. One that does not load is kept aside first, under the
// name that Save returns; one from a newer version is left alone.
func (p *Preferences) Save(path string) (aside string, err error) {
	if _, err := Load(path); errors.Is(err, tomlfile.ErrNewer) {
		return "", err
	} else if err != nil {
		if aside, err = userfile.KeepAside(path); err != nil {
			return "", err
		}
	}
	text := fmt.Appendf(nil, "# The menu's settings write this file. You may edit it too.\n%s = %d\n", tomlfile.VersionKey, fileVersion)
	var table string
	for _, f := range p.fields() {
		if f.table != table {
			table = f.table
			text = fmt.Appendf(text, "\n[%s]\n", table)
		}
		line, err := toml.Marshal(map[string]string{f.name: f.value})
		if err != nil {
			return aside, err
		}
		text = append(text, line...)
	}
	return aside, userfile.Write(path, text)
}
