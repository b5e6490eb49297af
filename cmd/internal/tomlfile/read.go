// Package tomlfile reads a file that a user wrote as a list of settings, so that
// every complaint can name the file, the line, the key and what is allowed.
package tomlfile

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/castaways/castaways/cmd/internal/files"
)

// VersionKey is the optional top-level key that gives a file's format version.
const VersionKey = "version"

// maxSettings is far above what any real file holds. It bounds the parser's
// search for repeated keys, which is quadratic.
const maxSettings = 5000

// ErrNewer marks a file that a later version of the program wrote.
var ErrNewer = errors.New("it needs a newer version of this program")

// Read returns a file's settings in the order of known, without its version,
// which must not be above newest. Keys are matched in any letter case, and one
// that is not known is refused. A missing file gives fs.ErrNotExist.
func Read(path string, newest int, known []string) ([]Setting, error) {
	text, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, newest, known)
}

// Parse is Read for a text that is already at hand.
func Parse(name, text string, newest int, known []string) ([]Setting, error) {
	if strings.ContainsRune(text, 0) {
		return nil, fmt.Errorf("%s is not a text file, or is UTF-16 without a byte-order mark; save it as UTF-8", name)
	}
	keyEnds := regexp.MustCompile(`[\w"'][ \t]*[=\]]`)
	if len(keyEnds.FindAllStringIndex(text, maxSettings+1)) > maxSettings {
		return nil, fmt.Errorf("%s has more than the limit of %d settings", name, maxSettings)
	}
	file := &document{name, text}
	var values map[string]any
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		return nil, file.syntaxError(err)
	}
	settings := Setting{value: values, file: file}.leaves()
	// The version comes first: a newer file may well hold keys unknown here.
	if i := slices.IndexFunc(settings, func(s Setting) bool { return s.Key == VersionKey }); i >= 0 {
		if err := checkVersion(settings[i], newest); err != nil {
			return nil, err
		}
		settings = slices.Delete(settings, i, i+1)
	}
	return arrange(settings, known)
}

// Table returns the settings within an item of a list, as Read does those of a
// file. The known keys begin with the list's own: "hint.text".
func (s Setting) Table(known ...string) ([]Setting, error) {
	if _, ok := s.value.(map[string]any); !ok {
		return nil, s.MustBe("a table")
	}
	return arrange(s.leaves(), known)
}

// leaves lists all that is not itself a table, in a table and those within it.
func (s Setting) leaves() (found []Setting) {
	table, ok := s.value.(map[string]any)
	if !ok {
		return []Setting{s}
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := strings.ToLower(name)
		if s.Key != "" {
			key = s.Key + "." + key
		}
		found = append(found, s.child(key, step{name: name}, table[name]).leaves()...)
	}
	return found
}

func arrange(settings []Setting, known []string) ([]Setting, error) {
	seen := map[string]Setting{}
	for _, setting := range settings {
		if !slices.Contains(known, setting.Key) {
			return nil, setting.Errorf("is not a setting; %s", Suggest(setting.Key, known))
		}
		if first, repeated := seen[setting.Key]; repeated {
			if setting.Line() < first.Line() {
				first, setting = setting, first
			}
			return nil, setting.Errorf("is already set on line %d", first.Line())
		}
		seen[setting.Key] = setting
	}
	slices.SortFunc(settings, func(a, b Setting) int { return slices.Index(known, a.Key) - slices.Index(known, b.Key) })
	return settings, nil
}

func checkVersion(setting Setting, newest int) error {
	version, whole := setting.value.(int64)
	if !whole || version < 1 {
		return setting.MustBe(fmt.Sprintf("a whole number, such as %d", newest))
	}
	if version > int64(newest) {
		return setting.Errorf("is %d, above %d: %w", version, newest, ErrNewer)
	}
	return nil
}
