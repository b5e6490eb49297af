package chart

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/castaways/castaways/cmd/internal/tomlfile"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// fields reads the settings of one table by key. One that is missing or wrong
// gives its zero value, and the first mistake is kept in err.
type fields struct {
	byKey map[string]tomlfile.Setting
	err   error
}

func newFields(settings []tomlfile.Setting) *fields {
	f := &fields{byKey: map[string]tomlfile.Setting{}}
	for _, setting := range settings {
		f.byKey[setting.Key] = setting
	}
	return f
}

func (f *fields) has(key string) bool {
	_, given := f.byKey[key]
	return given
}

// fail words only the first mistake, as finding a line takes time.
func (f *fields) fail(mistake func() error) {
	if f.err == nil {
		f.err = mistake()
	}
}

// refuse complains of a key that is there.
func (f *fields) refuse(key, format string, args ...any) {
	f.fail(func() error { return f.byKey[key].Errorf(format, args...) })
}

func (f *fields) mustBe(key, allowed string) {
	if f.has(key) {
		f.fail(func() error { return f.byKey[key].MustBe(allowed) })
	}
}

// text joins the lines of a text, which the screen wraps anew.
func (f *fields) text(key string, maxLetters int) string {
	text, ok := f.byKey[key].Text()
	text = strings.Join(strings.Fields(text), " ")
	if !ok || utf8.RuneCountInString(text) > maxLetters {
		f.mustBe(key, fmt.Sprintf("a text of at most %d characters", maxLetters))
	}
	return grid.Printable(text)
}

// translated reads a text that is given once, or under .en and .pt.
func (f *fields) translated(key string, maxLetters int) Text {
	return Text{cmp.Or(f.text(key, maxLetters), f.text(key+".en", maxLetters)), f.text(key+".pt", maxLetters)}
}

func choice[T ~string](f *fields, key string, choices []T) T {
	text, _ := f.byKey[key].Text()
	chosen := T(strings.ToLower(strings.TrimSpace(text)))
	if slices.Contains(choices, chosen) {
		return chosen
	}
	f.mustBe(key, "one of "+strings.ReplaceAll(strings.Trim(fmt.Sprint(choices), "[]"), " ", ", "))
	return ""
}

func (f *fields) flag(key string, otherwise bool) bool {
	value, ok := f.byKey[key].Bool()
	if !ok {
		f.mustBe(key, "true or false")
		return otherwise
	}
	return value
}

func (f *fields) number(key string, low, high float64) float64 {
	if number, ok := f.byKey[key].Number(); ok && low <= number && number <= high {
		return number
	}
	f.mustBe(key, fmt.Sprintf("a number from %g to %g", low, high))
	return 0
}

func (f *fields) whole(key string, low, high int64) int64 {
	if !f.has(key) {
		return 0
	}
	return f.wholeIn(f.byKey[key], low, high)
}

func (f *fields) wholeIn(setting tomlfile.Setting, low, high int64) int64 {
	number, ok := setting.Number()
	if ok && float64(low) <= number && number <= float64(high) && number == math.Trunc(number) {
		return int64(number)
	}
	f.fail(func() error { return setting.MustBe(fmt.Sprintf("a whole number from %d to %d", low, high)) })
	return 0
}

func (f *fields) list(key string, maxItems int) []tomlfile.Setting {
	items, ok := f.byKey[key].List()
	if !ok {
		f.mustBe(key, "a list in square brackets")
	} else if len(items) > maxItems {
		f.fail(func() error { return items[maxItems].Errorf("has more than the limit of %d", maxItems) })
		return nil
	}
	return items
}

// eachTable hands read the fields of each [[key]], whose names begin with the key and a dot.
func (f *fields) eachTable(key string, maxTables int, names []string, read func(table *fields)) {
	known := make([]string, len(names))
	for i, name := range names {
		known[i] = key + "." + name
	}
	for _, item := range f.list(key, maxTables) {
		if f.err != nil {
			return
		}
		settings, err := item.Table(known...)
		table := newFields(append(settings, item))
		table.err = err
		read(table)
		f.err = table.err
	}
}

// compass lists the sixteen headings' names, as sim numbers them.
func compass() []string {
	return []string{"n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"}
}

// heading reads "NE", "north-east" and the like.
func (f *fields) heading(setting tomlfile.Setting) sim.Heading {
	text, _ := setting.Text()
	short := strings.NewReplacer("north", "n", "east", "e", "south", "s", "west", "w", "-", "", " ", "")
	point := slices.Index(compass(), short.Replace(strings.ToLower(text)))
	if point < 0 {
		f.fail(func() error { return setting.MustBe(`a point of the compass, such as "north", "south-west" or "ENE"`) })
	}
	return sim.Heading(max(point, 0))
}
