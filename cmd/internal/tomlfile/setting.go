package tomlfile

import (
	"fmt"
	"slices"
	"strings"
)

// Setting is one key of a file, and its value.
type Setting struct {
	Key string // in lower case, with its table: "boat.mass"

	value any
	file  *document
	path  []step // from the top of the file
}

func (s Setting) child(key string, next step, value any) Setting {
	return Setting{Key: key, value: value, file: s.file, path: append(slices.Clip(s.path), next)}
}

// Number returns the value, if it is a number. That includes nan and inf.
func (s Setting) Number() (number float64, ok bool) {
	if whole, ok := s.value.(int64); ok {
		return float64(whole), true
	}
	number, ok = s.value.(float64)
	return number, ok
}

// Text returns the value, if it is a string.
func (s Setting) Text() (text string, ok bool) {
	text, ok = s.value.(string)
	return text, ok
}

// Bool returns the value, if it is true or false.
func (s Setting) Bool() (value, ok bool) {
	value, ok = s.value.(bool)
	return value, ok
}

// List returns the items of the value, if it is a list or a run of [[tables]].
func (s Setting) List() (items []Setting, ok bool) {
	values, ok := s.value.([]any)
	for i, value := range values {
		items = append(items, s.child(s.Key, step{index: i}, value))
	}
	return items, ok
}

// File returns the name of the file that holds the setting.
func (s Setting) File() string { return s.file.name }

// Errorf returns an error that reads on from the file, the line and the key.
func (s Setting) Errorf(format string, args ...any) error {
	return s.errorAt(s.Line(), fmt.Errorf(format, args...))
}

// RowErrorf is Errorf for a row, counted from 0, of a text of several lines.
func (s Setting) RowErrorf(row int, format string, args ...any) error {
	line := s.Line()
	opening := strings.Split(s.file.text, "\n")[line-1]
	switch {
	case !strings.Contains(opening, `"""`) && !strings.Contains(opening, `'''`):
	case strings.HasSuffix(opening, `"""`) || strings.HasSuffix(opening, `'''`):
		line += row + 1 // a line break after the quotes is not part of the text
	default:
		line += row
	}
	return s.errorAt(line, fmt.Errorf(format, args...))
}

func (s Setting) errorAt(line int, problem error) error {
	key := strings.Trim(fmt.Sprintf("%.80q", s.Key), `"`) // a quoted key may hold anything
	return fmt.Errorf("%s:%d: %s %w", s.file.name, line, key, problem)
}

// MustBe refuses the value, given what is allowed: "a number from 0 to 1".
func (s Setting) MustBe(allowed string) error {
	switch value := s.value.(type) {
	case string:
		return s.Errorf("must be %s, not the text %.40q", allowed, value)
	case []any:
		return s.Errorf("must be %s, not a list", allowed)
	case map[string]any:
		return s.Errorf("must be %s, not a table", allowed)
	default:
		return s.Errorf("must be %s, not %v", allowed, value)
	}
}

// Suggest offers the known keys that are most likely meant by an unknown one.
func Suggest(unknown string, known []string) string {
	table, name := splitKey(unknown)
	if i := slices.IndexFunc(known, func(key string) bool { return strings.HasPrefix(key, unknown+".") }); i >= 0 {
		return "it is a table, with keys such as " + known[i]
	}
	var namesakes, siblings, tables []string
	for _, key := range known {
		otherTable, otherName := splitKey(key)
		if otherName == name {
			namesakes = append(namesakes, key)
		}
		if otherTable == table {
			siblings = append(siblings, otherName)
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
		return "those allowed here are " + strings.Join(siblings, ", ")
	default:
		return "the tables are " + strings.Join(tables, ", ")
	}
}

func splitKey(key string) (table, name string) {
	dot := strings.LastIndex(key, ".")
	return key[:max(dot, 0)], key[dot+1:]
}
