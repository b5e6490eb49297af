// Package tomlfile reads a file that a user wrote as a list of settings, so that
// every complaint can name the file, the line, the key and what is allowed.
// It also changes one value in such a file, and leaves the rest as it is.
package tomlfile

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/castaways/castaways/cmd/internal/files"
)

// VersionKey is the optional top-level key that gives a file's format version.
const VersionKey = "version"

// maxSettings is far above what any real file holds. It bounds the parser's
// search for repeated keys, which is quadratic.
const maxSettings = 5000

var keyEnds = regexp.MustCompile(`[\w"'][ \t]*[=\]]`)

// maxKeyBytes is far above any real key, with its tables.
const maxKeyBytes = 200

// document is a file that is being read.
type document struct {
	name, text string
	mistake    error // the first
}

// ErrNewer marks a file that a later version of the program wrote.
var ErrNewer = errors.New("it needs a newer version of this program")

// Read returns a file's settings in the order of known, without its version,
// which must not be above newest. Keys are matched in any letter case, and one
// that is not known is refused. A missing file gives fs.ErrNotExist.
func Read(path string, newest int, known []string) (Table, error) {
	text, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, newest, known)
}

// Parse is Read for a text that is already at hand.
func Parse(name, text string, newest int, known []string) (Table, error) {
	if strings.ContainsRune(text, 0) {
		return nil, fmt.Errorf("%s is not a text file, or is UTF-16 without a byte-order mark; save it as UTF-8", name)
	}
	if len(keyEnds.FindAllStringIndex(text, maxSettings+1)) > maxSettings {
		return nil, fmt.Errorf("%s has more than the limit of %d settings", name, maxSettings)
	}
	file := &document{name: name, text: text}
	var values map[string]any
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		return nil, file.syntaxError(err)
	}
	settings := Setting{value: values, file: file, place: locate(text)}.leaves()
	// The version comes first: a newer file may well hold keys unknown here.
	if i := slices.IndexFunc(settings, func(s Setting) bool { return s.Key == VersionKey }); i >= 0 {
		checkVersion(settings[i], newest)
		settings = slices.Delete(settings, i, i+1)
	}
	settings = arrange(settings, known)
	if file.mistake != nil {
		return nil, file.mistake
	}
	return settings, nil
}

// leaves lists all that is not itself a table, in a table and those within it.
func (s Setting) leaves() (found Table) {
	table, ok := s.value.(map[string]any)
	if !ok || len(s.Key) > maxKeyBytes {
		return Table{s}
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		found = append(found, Setting{joinKey(s.Key, name), table[name], s.file, s.place.keys[name]}.leaves()...)
	}
	return found
}

// arrange puts settings in the order of the known keys. It refuses any other key, and one that is given twice.
func arrange(settings Table, known []string) Table {
	slices.SortFunc(settings, func(a, b Setting) int { return a.place.offset - b.place.offset })
	for i, setting := range settings {
		if !slices.Contains(known, setting.Key) {
			setting.Refuse("is not a setting; %s", Suggest(setting.Key, known))
			return nil
		}
		if first := settings[:i].Get(setting.Key); first.Given() {
			setting.Refuse("is already set on line %d", first.Line())
			return nil
		}
	}
	slices.SortFunc(settings, func(a, b Setting) int { return slices.Index(known, a.Key) - slices.Index(known, b.Key) })
	return settings
}

func checkVersion(setting Setting, newest int) {
	version, whole := setting.value.(int64)
	if !whole || version < 1 {
		setting.Want(fmt.Sprintf("a whole number, such as %d", newest))
	} else if version > int64(newest) {
		setting.Refuse("is %d, above %d: %w", version, newest, ErrNewer)
	}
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
	return &lineError{d.name, number, fmt.Errorf("%.60q is not valid TOML: %s", strings.Trim(line, " \t"), problem)}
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

// Suggest offers the known keys that are most likely meant by an unknown one.
func Suggest(unknown string, known []string) string {
	table, name := splitKey(unknown)
	if i := slices.IndexFunc(known, func(key string) bool { return strings.HasPrefix(key, unknown+".") }); i >= 0 {
		return "it is a table, with keys such as " + known[i]
	}
	var namesakes, siblings, inner, tables []string
	for _, key := range known {
		otherTable, otherName := splitKey(key)
		if otherName == name {
			namesakes = append(namesakes, key)
		}
		if otherTable == table {
			siblings = append(siblings, otherName)
		}
		if top, _, nested := strings.Cut(key, "."); table == "" && nested && !slices.Contains(known, top) {
			inner = append(inner, top)
		}
		if header := "[" + otherTable + "]"; otherTable != "" && !slices.Contains(tables, header) {
			tables = append(tables, header)
		}
	}
	switch {
	case slices.Contains(known, table) && len(siblings) == 0:
		return fmt.Sprintf("write [[%s]] above it, with double brackets", table)
	case len(namesakes) > 0:
		return fmt.Sprintf("did you mean %s?", strings.Join(namesakes, " or "))
	case len(siblings) > 0:
		return "those allowed here are " + strings.Join(append(siblings, slices.Compact(inner)...), ", ")
	default:
		return "the tables are " + strings.Join(tables, ", ")
	}
}

func splitKey(key string) (table, name string) {
	dot := strings.LastIndex(key, ".")
	return key[:max(dot, 0)], key[dot+1:]
}

func joinKey(table, name string) string {
	if table == "" {
		return strings.ToLower(name)
	}
	return table + "." + strings.ToLower(name)
}
