package prefs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

// field is one setting of the file.
type field struct {
	table, name string
	value       string     // as TOML
	binding     *input.Key // if the field is a key of the keyboard
	read        func(tomlfile.Setting)
}

func (f field) key() string { return f.table + "." + f.name }

// fields lists every setting, in the order of a new file.
func (p *Preferences) fields() []field {
	fields := []field{
		languageField(&p.Language),
		choiceField("look", "style", &p.Style, render.Styles()),
		choiceField("look", "palette", &p.Palette, render.Palettes()),
		switchField("look", "effects", &p.Effects),
		switchField("sound", "bell", &p.Bell),
		choiceField("keyboard", "rowing", &p.Rowing, Rowings()),
	}
	for player := range sim.Player(sim.MaxBoats) {
		table := fmt.Sprint("player", player.Number())
		fields = append(fields,
			nameField(table, &p.Names[player]),
			choiceField(table, "steering", &p.Bindings[player].Steering, input.Steerings()))
		for action := range p.Bindings[player].Keys {
			fields = append(fields, p.keyField(table, player, input.Action(action)))
		}
	}
	return fields
}

func choiceField[T ~string](table, name string, target *T, choices []T) field {
	read := func(s tomlfile.Setting) { *target = tomlfile.Choice(s, choices) }
	return field{table: table, name: name, value: tomlfile.Quote(*target), read: read}
}

// languageField takes pt-BR too, as --lang does.
func languageField(target *lang.Language) field {
	read := func(s tomlfile.Setting) {
		text, _ := s.Text()
		language, ok := lang.Parse(text)
		if !ok {
			s.Want(tomlfile.OneOf(lang.Languages()))
		}
		*target = language
	}
	return field{table: "look", name: "language", value: tomlfile.Quote(*target), read: read}
}

func switchField(table, name string, target *bool) field {
	read := func(s tomlfile.Setting) { *target = s.Bool() }
	return field{table: table, name: name, value: strconv.FormatBool(*target), read: read}
}

func nameField(table string, target *string) field {
	read := func(s tomlfile.Setting) { *target = s.ShortText(MaxNameLength, strings.TrimSpace) }
	return field{table: table, name: "name", value: tomlfile.Quote(*target), read: read}
}

func (p *Preferences) keyField(table string, player sim.Player, action input.Action) field {
	binding := &p.Bindings[player].Keys[action]
	read := func(s tomlfile.Setting) {
		text, _ := s.Text()
		if key, ok := terminal.ParseKey(text); !ok {
			s.Want("one character in quotes, or " + tomlfile.OneOf(slices.DeleteFunc(terminal.NamedKeys(), Pauses)))
		} else if err := p.Bind(player, action, key); err != nil {
			s.Refuse("must be a free key, but %w", err)
		}
	}
	return field{table: table, name: action.String(), value: tomlfile.Quote(*binding), binding: binding, read: read}
}
