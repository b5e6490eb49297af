package lang

import (
	"fmt"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Words speaks one language. It belongs to one session, and so to one goroutine.
type Words struct {
	// Listen, if set, hears every text as it is given out. Tests use it.
	Listen func(Said)

	language Language
	tag      language.Tag
	printer  *message.Printer
	phrases  map[string]string // nil in English
}

// Said is a text that was given out.
type Said struct {
	English string // the key
	Text    string
	Missing bool // there is no translation, so Text is in English
}

// New returns the words of a language, or English for Auto.
func New(chosen Language) *Words {
	row := chosen.row()
	book := row.load()
	printer := message.NewPrinter(row.tag, message.Catalog(book.formats))
	return &Words{language: row.code, tag: row.tag, printer: printer, phrases: book.phrases}
}

// Language returns one of Spoken.
func (w *Words) Language() Language { return w.language }

// Phrase translates an English format, and fills it in as fmt.Sprintf does.
// Write the format in the call, where a test looks for it.
func (w *Words) Phrase(english string, args ...any) string {
	written := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case int, int64, uint64:
			written[i] = ungrouped{arg}
		default:
			written[i] = arg
		}
	}
	return w.give(english, w.printer.Sprintf(english, written...))
}

// ungrouped is a whole number without a mark between its thousands, as seeds
// are read out and typed in again.
type ungrouped struct{ number any }

func (u ungrouped) Format(out fmt.State, verb rune) {
	fmt.Fprintf(out, fmt.FormatString(out, verb), u.number)
}

// Plural is Phrase with the form that suits a count, which is the first argument.
func (w *Words) Plural(count int, one, other string, more ...any) string {
	english := other
	// The Unicode rules allow "0 vida", but Brazilians say "0 vidas".
	if count > 0 && plural.Cardinal.MatchPlural(w.tag, count, 0, 0, 0, 0) == plural.One {
		english = one
	}
	return w.Phrase(english, append([]any{count}, more...)...)
}

// Lookup translates a text that is data, such as a chart's story, and fills
// nothing in. A text that it does not know comes back as it is. Nil Words know none.
func (w *Words) Lookup(english string) string {
	if w == nil {
		return english
	}
	if translated, known := w.phrases[english]; known {
		return w.give(english, translated)
	}
	return w.give(english, english)
}

func (w *Words) give(english, text string) string {
	if w.Listen != nil {
		_, known := w.phrases[english]
		missing := w.language != English && !known && strings.TrimSpace(english) != ""
		w.Listen(Said{English: english, Text: text, Missing: missing})
	}
	return text
}
