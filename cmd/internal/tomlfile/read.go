// Package tomlfile reads a settings file as a flat list of settings, each of
// which remembers its line, so that every complaint can name the file, the
// line, the key and what is allowed.
package tomlfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/castaways/castaways/cmd/internal/textfile"
)

// VersionKey is the optional top-level key that gives a file's format version.
const VersionKey = "version"

// maxSettings is far above what any real file holds. It bounds the parser's
// search for repeated keys, which is quadratic.
const maxSettings = 1000

// ErrNewer marks a file that a later version of the program wrote.
var ErrNewer = errors.New("it needs a newer version of this program")

// Read returns a file's settings in their order, without its version, which
// must not be above newest. Keys are matched in any letter case, and one that
// is not among known is refused. A missing file gives fs.ErrNotExist.
func Read(path string, newest int, known []string) ([]Setting, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	settings, err := parse(path, []byte(text))
	if err != nil {
		return nil, err
	}
	// The version comes first: a newer file may well hold keys unknown here.
	if i := slices.IndexFunc(settings, func(s Setting) bool { return s.Key == VersionKey }); i >= 0 {
		if err := checkVersion(settings[i], newest); err != nil {
			return nil, err
		}
		settings = slices.Delete(settings, i, i+1)
	}
	lines := map[string]int{}
	for _, setting := range settings {
		if !slices.Contains(known, setting.Key) {
			return nil, setting.unknown(known)
		}
		if line, repeated := lines[setting.Key]; repeated {
			return nil, setting.Errorf("is already set on line %d", line)
		}
		lines[setting.Key] = setting.line
	}
	return settings, nil
}

func checkVersion(setting Setting, newest int) error {
	version, whole := setting.value.(int64)
	if !whole || version < 1 {
		return setting.MustBe(fmt.Sprint(newest))
	}
	if version > int64(newest) {
		return setting.Errorf("is %d, above %d: %w", version, newest, ErrNewer)
	}
	return nil
}

// parse reads the document twice: the library's decoder checks it and gives
// the values, but only its parser knows on which line each one stands.
func parse(path string, document []byte) ([]Setting, error) {
	var walk walker
	if walk.document(document); len(walk.found) > maxSettings {
		return nil, fmt.Errorf("%s has more than the limit of %d settings", path, maxSettings)
	}
	var values map[string]any
	if err := toml.Unmarshal(document, &values); err != nil {
		return nil, syntaxError(path, document, err)
	}
	var settings []Setting
	for _, found := range walk.found {
		value := lookUp(values, found.key)
		if _, table := value.(map[string]any); !table {
			key := strings.ToLower(strings.Join(found.key, "."))
			settings = append(settings, Setting{Key: key, value: value, path: path, line: found.line})
		}
	}
	return settings, nil
}

func syntaxError(path string, document []byte, err error) error {
	problem := strings.TrimPrefix(err.Error(), "toml: ")
	decoding, located := errors.AsType[*toml.DecodeError](err)
	if !located {
		return fmt.Errorf("%s is not valid TOML: %s", path, problem)
	}
	line, _ := decoding.Position()
	text := strings.TrimSpace(strings.Split(string(document), "\n")[line-1])
	return fmt.Errorf("%s:%d: %.60q is not valid TOML: %s", path, line, text, problem)
}

func lookUp(value any, key []string) any {
	for _, part := range key {
		table, _ := value.(map[string]any)
		value = table[part]
	}
	return value
}

// walker lists every table and every key of a document.
type walker struct {
	parser unstable.Parser
	found  []keyOnLine
}

type keyOnLine struct {
	key  []string
	line int
}

// document stops quietly at a syntax error, which the decoder words better.
func (w *walker) document(document []byte) {
	var table []string
	for w.parser.Reset(document); len(w.found) <= maxSettings && w.parser.NextExpression(); {
		if node := w.parser.Expression(); node.Kind == unstable.KeyValue {
			w.keyValue(table, node)
		} else {
			table = w.note(nil, node)
		}
	}
}

func (w *walker) keyValue(table []string, node *unstable.Node) {
	key := w.note(table, node)
	if value := node.Value(); value.Kind == unstable.InlineTable {
		for children := value.Children(); len(w.found) <= maxSettings && children.Next(); {
			w.keyValue(key, children.Node())
		}
	}
}

// note records the key of a node, and returns it in full.
func (w *walker) note(table []string, node *unstable.Node) []string {
	key := slices.Clone(table)
	var place unstable.Range
	for parts := node.Key(); parts.Next(); {
		key, place = append(key, string(parts.Node().Data)), parts.Node().Raw
	}
	w.found = append(w.found, keyOnLine{key, w.parser.Shape(place).Start.Line})
	return key
}
