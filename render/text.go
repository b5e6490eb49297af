package render

import (
	"strconv"
	"unicode/utf8"

	"github.com/castaways/castaways/render/grid"
)

// translate puts a phrase into the language of the options. A test keeps the
// list of them all in testdata/render/phrases.txt.
func (s *scene) translate(english string) string {
	if s.options.Words == nil {
		return english
	}
	return s.options.Words.Lookup(english)
}

// either picks the glyph that the terminal can show.
func (s *scene) either(unicode, ascii string) string {
	if s.options.ASCII {
		return ascii
	}
	return unicode
}

// lineBuilder collects a short line on the stack, as drawing must not allocate.
type lineBuilder struct {
	spans [64]grid.Span
	count int
}

// add appends texts in one style. What does not fit is dropped.
func (b *lineBuilder) add(style grid.Style, texts ...string) {
	for _, text := range texts {
		if b.count < len(b.spans) {
			b.spans[b.count] = style.Say(text)
			b.count++
		}
	}
}

func (b *lineBuilder) addRepeated(style grid.Style, text string, times int) {
	for range times {
		b.add(style, text)
	}
}

// addNumber cuts each digit from a constant, where strconv.Itoa would allocate.
func (b *lineBuilder) addNumber(style grid.Style, n int) {
	const glyphs = "-./0123456789" // in the order of ASCII
	var buffer [20]byte
	for _, digit := range strconv.AppendInt(buffer[:0], int64(n), 10) {
		place := digit - glyphs[0]
		b.add(style, glyphs[place:place+1])
	}
}

func (b *lineBuilder) line() grid.Line { return b.spans[:b.count] }

func (b *lineBuilder) width() int { return b.line().Width() }

func (b *lineBuilder) clear() { b.count = 0 }

// numberWidth returns how many columns a number takes.
func numberWidth(n int) int {
	var buffer [20]byte
	return len(strconv.AppendInt(buffer[:0], int64(n), 10))
}

// nthGlyph returns one rune of a string of them.
func nthGlyph(glyphs string, n int) string {
	for start, r := range glyphs {
		if n <= 0 {
			return glyphs[start : start+utf8.RuneLen(r)]
		}
		n--
	}
	return ""
}
