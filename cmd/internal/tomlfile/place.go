package tomlfile

import (
	"errors"
	"fmt"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// document is a file's name and text.
type document struct{ name, text string }

// step leads from a table to one of its keys, or from a list to one of its items.
type step struct {
	name  string
	index int
}

// Line returns the line on which the setting starts. The decoder keeps no
// places, so this looks for the shortest beginning of the file that has it.
func (s Setting) Line() int {
	lines := strings.SplitAfter(s.file.text, "\n")
	return 1 + sort.Search(len(lines)-1, func(last int) bool {
		beginning := strings.Join(lines[:last+1], "")
		// It may end in the middle of a value that takes several lines.
		for _, closing := range []string{"", `"""`, `'''`, "]", "]]", "}", "}]", "]}", `"""}`, `'''}`} {
			var values map[string]any
			if toml.Unmarshal([]byte(beginning+closing), &values) == nil {
				return reaches(values, s.path)
			}
		}
		return true
	})
}

func reaches(value any, path []step) bool {
	for _, next := range path {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[next.name]
		case []any:
			if next.index >= len(parent) {
				return false
			}
			value = parent[next.index]
		default:
			return false
		}
	}
	return value != nil
}

func (d *document) syntaxError(err error) error {
	problem := strings.TrimPrefix(err.Error(), "toml: ")
	decoding, located := errors.AsType[*toml.DecodeError](err)
	if !located {
		return fmt.Errorf("%s is not valid TOML: %s", d.name, problem)
	}
	number, column := decoding.Position()
	line := strings.Split(d.text, "\n")[number-1]
	// The decoder would name only the first byte of such a character.
	if character, size := utf8.DecodeRuneInString(line[min(column-1, len(line)):]); size > 1 {
		problem = describe(character)
	}
	return fmt.Errorf("%s:%d: %.60q is not valid TOML: %s", d.name, number, strings.Trim(line, " \t"), problem)
}

// describe explains a character that a word processor or a web page tends to slip in.
func describe(character rune) string {
	switch {
	case character == '\u00a0':
		return "it has a no-break space (U+00A0); type a plain space instead"
	case unicode.IsSpace(character) || !unicode.IsGraphic(character):
		return fmt.Sprintf("it has an invisible character (%U); delete it, or type a plain space", character)
	case unicode.In(character, unicode.Pi, unicode.Pf):
		return fmt.Sprintf("it has a curly quote (%c); type a straight one instead", character)
	case character == utf8.RuneError:
		return "it has a byte that is not UTF-8; save the file as UTF-8"
	}
	return fmt.Sprintf("%#U is allowed only between quotes", character)
}
