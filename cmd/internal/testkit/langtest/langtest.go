// Package langtest lets a test fail on a missing phrase and on clipped text.
package langtest

import (
	"slices"
	"strings"
	"testing"

	"github.com/castaways/castaways/cmd/internal/lang"
)

// telltale is how many characters of a text must be on a screen for it to count
// as drawn there. A text may well be asked for and not be drawn.
const telltale = 6

// Listener remembers the texts that screens have asked for.
type Listener struct {
	tb      testing.TB
	texts   map[string]bool
	missing map[string]bool
}

// NewListener returns a Listener. Give its Hear to lang.Words or to a session, as Listen.
func NewListener(tb testing.TB) *Listener {
	tb.Helper()
	return &Listener{tb: tb, texts: map[string]bool{}, missing: map[string]bool{}}
}

// Words returns words that fail the test on a missing phrase.
func Words(tb testing.TB, language lang.Language) *lang.Words {
	tb.Helper()
	words := lang.New(language)
	words.Listen = NewListener(tb).Hear
	return words
}

// Hear notes a text, and fails the test if it has no translation.
func (l *Listener) Hear(said lang.Said) {
	l.texts[strings.Join(strings.Fields(said.Text), " ")] = true
	if said.Missing && !l.missing[said.English] {
		l.missing[said.English] = true
		l.tb.Errorf("no Portuguese for %q", said.English)
	}
}

// Forget drops the texts heard so far, which belong to a screen that has gone.
func (l *Listener) Forget() { clear(l.texts) }

// AssertWhole fails the test if a text that was heard starts on the screen but does not end there.
func (l *Listener) AssertWhole(screen string) {
	l.tb.Helper()
	var texts []string
	for text := range l.texts {
		texts = append(texts, text)
	}
	if clipped := Clipped(screen, texts); len(clipped) > 0 {
		l.tb.Errorf("clipped: %q\n%s", clipped, screen)
	}
}

// Clipped returns the texts that start on a screen and do not end there. A text
// may go on in the next row. Where several start alike, one of them must be whole.
func Clipped(screen string, texts []string) (clipped []string) {
	var rows []string
	for row := range strings.Lines(screen) {
		rows = append(rows, strings.Join(strings.Fields(row), " "))
	}
	var places []place
	for _, text := range texts {
		places = append(places, find(rows, text)...)
	}
	for _, p := range places {
		explains := func(other place) bool { return other.whole && other.covers(p) }
		if !p.whole && !slices.ContainsFunc(places, explains) && !slices.Contains(clipped, p.text) {
			clipped = append(clipped, p.text)
		}
	}
	slices.Sort(clipped)
	return clipped
}

// place is a stretch of a row, in bytes, that shows some of a text.
type place struct {
	text            string
	row, start, end int
	whole           bool // the rest of the text is around it
}

// covers allows for the space after a text, which may belong to a longer one too.
func (p place) covers(other place) bool {
	return p.row == other.row && p.start <= other.start && other.end <= p.end+1
}

func find(rows []string, text string) (places []place) {
	characters := []rune(text)
	opening := string(characters[:min(len(characters), telltale)])
	for y, row := range rows {
		for x := 0; opening != ""; x++ {
			distance := strings.Index(row[x:], opening)
			if distance < 0 {
				break
			}
			x += distance
			places = append(places, follow(rows, y, x, text)...)
		}
	}
	return places
}

// follow reads a text from where it starts, and returns its stretch in each row.
func follow(rows []string, y, x int, text string) []place {
	length := sharedLength(rows[y][x:], text)
	here := place{text: text, row: y, start: x, end: x + length, whole: length == len(text)}
	if here.whole || y+1 == len(rows) {
		return []place{here}
	}
	// A row ends after a space or a hyphen, at the latest where the screen and the text part.
	cut := strings.LastIndexAny(text[:length+1], " -")
	for tries := 0; cut > 0 && tries < 2; tries++ {
		rest := text[cut+1:]
		word, _, _ := strings.Cut(rest, " ")
		for next := range rows[y+1] {
			if !strings.HasPrefix(rows[y+1][next:], word) {
				continue
			}
			if further := follow(rows, y+1, next, rest); further[0].whole {
				here.whole = true
				return append([]place{here}, further...)
			}
		}
		cut = strings.LastIndexAny(text[:cut], " -")
	}
	return []place{here}
}

func sharedLength(a, b string) int {
	length := 0
	for length < len(a) && length < len(b) && a[length] == b[length] {
		length++
	}
	return length
}
