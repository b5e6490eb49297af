package prefs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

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
	set         func(tomlfile.Setting) error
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
	return field{table: table, name: name, value: quote(*target), set: func(s tomlfile.Setting) error {
		text, _ := s.Text()
		*target = T(strings.ToLower(strings.TrimSpace(text)))
		if !slices.Contains(choices, *target) {
			return s.MustBe("one of " + list(choices))
		}
		return nil
	}}
}

// languageField takes pt-BR too, as --lang does.
func languageField(target *lang.Language) field {
	return field{table: "look", name: "language", value: quote(*target), set: func(s tomlfile.Setting) error {
		text, _ := s.Text()
		language, ok := lang.Parse(text)
		if !ok {
			return s.MustBe("one of " + list(lang.Languages()))
		}
		*target = language
		return nil
	}}
}

func switchField(table, name string, target *bool) field {
	return field{table: table, name: name, value: strconv.FormatBool(*target), set: func(s tomlfile.Setting) error {
		on, ok := s.Bool()
		if !ok {
			return s.MustBe("true or false")
		}
		*target = on
		return nil
	}}
}

func nameField(table string, target *string) field {
	return field{table: table, name: "name", value: quote(*target), set: func(s tomlfile.Setting) error {
		text, ok := s.Text()
		*target = strings.TrimSpace(text)
		if !ok || utf8.RuneCountInString(*target) > MaxNameLength {
			return s.MustBe(fmt.Sprintf("a text of at most %d characters", MaxNameLength))
		}
		return nil
	}}
}

func (p *Preferences) keyField(table string, player sim.Player, action input.Action) field {
	binding := &p.Bindings[player].Keys[action]
	set := func(s tomlfile.Setting) error {
		text, _ := s.Text()
		key, ok := terminal.ParseKey(text)
		if !ok {
			named := slices.DeleteFunc(terminal.NamedKeys(), Pauses)
			return s.MustBe("one character in quotes, or one of " + list(named))
		}
		if err := p.Bind(player, action, key); err != nil {
			return s.Errorf("must be a free key, but %w", err)
		}
		return nil
	}
	return field{table: table, name: action.String(), value: quote(*binding), binding: binding, set: set}
}

// quote writes a text as TOML.
func quote[T ~string](text T) string {
	line, _ := toml.Marshal(map[string]T{"x": text}) // every text can be written
	return strings.TrimSpace(strings.TrimPrefix(string(line), "x ="))
}

func list[T ~string](choices []T) string {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	return strings.Join(words, ", ")
}
