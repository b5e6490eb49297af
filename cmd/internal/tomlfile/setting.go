package tomlfile

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// Setting is one key of a file, and its value. The zero Setting is one that the file leaves out.
//
// The methods that read a value give their zero for a setting that is left out or wrong, and note a wrong
// one as a mistake. So a caller reads all that it wants, and then asks [Table.Err] for the first mistake.
type Setting struct {
	Key string // in lower case, with its table: "boat.mass"

	value any
	file  *document
	place *place
}

// Table is the settings of a file, or of one item of a list in it.
type Table []Setting

// Get returns the setting with a key.
func (t Table) Get(key string) Setting {
	if i := slices.IndexFunc(t, func(s Setting) bool { return s.Key == key }); i >= 0 {
		return t[i]
	}
	return Setting{}
}

// Has reports whether a key is given.
func (t Table) Has(key string) bool { return t.Get(key).Given() }

// Err returns the first mistake that has been noted anywhere in the file.
func (t Table) Err() error {
	if len(t) == 0 {
		return nil
	}
	return t[0].file.mistake
}

// Given reports whether the file has the setting.
func (s Setting) Given() bool { return s.file != nil }

// Text returns the value, if it is a string. It alone notes no mistake.
func (s Setting) Text() (text string, ok bool) {
	text, ok = s.value.(string)
	return text, ok
}

// ShortText reads a text that has at most so many characters once it has been tidied.
func (s Setting) ShortText(maxLetters int, tidy func(string) string) string {
	text, ok := s.Text()
	if text = tidy(text); ok && utf8.RuneCountInString(text) <= maxLetters {
		return text
	}
	s.Want(fmt.Sprintf("a text of at most %d characters", maxLetters))
	return ""
}

// Choice reads one of a few words, in any letter case.
func Choice[T ~string](s Setting, choices []T) T {
	text, _ := s.Text()
	if chosen := T(strings.ToLower(strings.TrimSpace(text))); slices.Contains(choices, chosen) {
		return chosen
	}
	s.Want(OneOf(choices))
	return ""
}

// OneOf says what a choice allows.
func OneOf[T ~string](choices []T) string {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return "one of " + strings.Join(words, ", ")
}

// Bool reads true or false.
func (s Setting) Bool() bool {
	value, ok := s.value.(bool)
	if !ok {
		s.Want("true or false")
	}
	return value
}

// NumberThat reads a number that fits accepts, and that allowed describes. TOML's numbers include nan and inf.
func (s Setting) NumberThat(allowed string, fits func(float64) bool) float64 {
	number, ok := s.value.(float64)
	if whole, isWhole := s.value.(int64); isWhole {
		number, ok = float64(whole), true
	}
	if ok && fits(number) {
		return number
	}
	s.Want(allowed)
	return 0
}

// Number reads a number in a range.
func (s Setting) Number(low, high float64) float64 {
	allowed := fmt.Sprintf("a number from %g to %g", low, high)
	return s.NumberThat(allowed, func(x float64) bool { return low <= x && x <= high })
}

// Whole reads a whole number in a range.
func (s Setting) Whole(low, high int64) int64 {
	allowed := fmt.Sprintf("a whole number from %d to %d", low, high)
	fits := func(x float64) bool { return float64(low) <= x && x <= float64(high) && x == math.Trunc(x) }
	return int64(s.NumberThat(allowed, fits))
}

// List reads the items of a list, or of a run of [[tables]].
func (s Setting) List(maxItems int) (items []Setting) {
	values, ok := s.value.([]any)
	if !ok {
		s.Want("a list in square brackets")
	}
	for i, value := range values {
		item := Setting{s.Key, value, s.file, s.place.items[i]}
		if i == maxItems {
			item.Refuse("has more than the limit of %d", maxItems)
			return nil
		}
		items = append(items, item)
	}
	return items
}

// Table reads an item of a list as a table that may have some names. Its keys begin with
// the list's own, as in "hint.text", and under that key alone it holds the item itself.
func (s Setting) Table(names ...string) Table {
	if _, ok := s.value.(map[string]any); !ok {
		s.Want("a table")
		return Table{s}
	}
	known := make([]string, len(names))
	for i, name := range names {
		known[i] = joinKey(s.Key, name)
	}
	return append(arrange(s.leaves(), known), s)
}

// Refuse notes a mistake, which reads on from the file, the line and the key.
func (s Setting) Refuse(format string, args ...any) {
	if s.Given() && s.file.mistake == nil {
		s.file.mistake = s.Errorf(format, args...)
	}
}

// RefuseRow is Refuse for a row, counted from 0, of a text that may take several lines.
func (s Setting) RefuseRow(row int, format string, args ...any) {
	if !s.Given() || s.file.mistake != nil {
		return
	}
	line := s.Line()
	written := s.file.text[s.place.value.Offset:]
	if strings.HasPrefix(written, `"""`) || strings.HasPrefix(written, "'''") {
		line += row
		if written[len(`"""`)] == '\n' { // a line break after the quotes is not part of the text
			line++
		}
	}
	s.file.mistake = s.errorAt(line, fmt.Errorf(format, args...))
}

// Want refuses the value, given what is allowed: "a number from 0 to 1".
func (s Setting) Want(allowed string) {
	if s.Given() && s.file.mistake == nil {
		s.file.mistake = s.MustBe(allowed)
	}
}

// MustBe returns the error that Want would note.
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

// Errorf returns the error that Refuse would note. It is for a fault that shows after the file has been read.
func (s Setting) Errorf(format string, args ...any) error {
	return s.errorAt(s.Line(), fmt.Errorf(format, args...))
}

func (s Setting) errorAt(line int, problem error) error {
	key := strings.Trim(fmt.Sprintf("%.80q", s.Key), `"`) // a quoted key may hold anything
	return &lineError{s.file.name, line, fmt.Errorf("%s %w", key, problem)}
}

// File returns the name of the file that holds the setting.
func (s Setting) File() string { return s.file.name }

// Line returns the line on which the setting starts.
func (s Setting) Line() int { return 1 + strings.Count(s.file.text[:s.place.offset], "\n") }
