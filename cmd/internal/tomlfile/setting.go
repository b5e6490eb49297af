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
	path  string
	line  int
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

// Errorf returns an error that reads on from the file, the line and the key.
func (s Setting) Errorf(format string, args ...any) error {
	key := strings.Trim(fmt.Sprintf("%.80q", s.Key), `"`) // a quoted key may hold anything
	return fmt.Errorf("%s:%d: %s %w", s.path, s.line, key, fmt.Errorf(format, args...))
}

// MustBe refuses the value, given what is allowed: "a number from 0 to 1".
func (s Setting) MustBe(allowed string) error {
	switch value := s.value.(type) {
	case string:
		return s.Errorf("must be %s, not the text %.40q", allowed, value)
	case []any:
		return s.Errorf("must be %s, not a list", allowed)
	default:
		return s.Errorf("must be %s, not %v", allowed, value)
	}
}

// unknown refuses the key, and offers the known keys that are most likely meant.
func (s Setting) unknown(known []string) error {
	table, name := splitKey(s.Key)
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
	case len(namesakes) > 0:
		return s.Errorf("is not a setting; did you mean %s?", strings.Join(namesakes, " or "))
	case len(siblings) > 0:
		return s.Errorf("is not a setting; those allowed here are %s", strings.Join(siblings, ", "))
	default:
		return s.Errorf("is not a setting; the tables are %s", strings.Join(tables, ", "))
	}
}

func splitKey(key string) (table, name string) {
	dot := strings.LastIndex(key, ".")
	return key[:max(dot, 0)], key[dot+1:]
}
