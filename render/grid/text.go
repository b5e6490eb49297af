package grid

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Ellipsis ends a line that was clipped.
const Ellipsis = "…"

// Span is a run of text in one style. Any text is safe: see [Printable].
type Span struct {
	Text  string
	Style Style
}

// Say returns text in this style.
func (s Style) Say(text string) Span { return Span{text, s} }

// Sayf is Say with a format.
func (s Style) Sayf(format string, args ...any) Span { return s.Say(fmt.Sprintf(format, args...)) }

// Reversed swaps ink and paper, which stands out even without colours.
func (s Style) Reversed() Style {
	s.Reverse, s.Bold = true, false
	return s
}

// Line is spans side by side.
type Line []Span

// Width returns the number of columns that the line needs.
func (l Line) Width() (width int) {
	for _, span := range l {
		width += Width(span.Text)
	}
	return width
}

// String returns the text without its styles.
func (l Line) String() string {
	var text strings.Builder
	for _, span := range l {
		text.WriteString(span.Text)
	}
	return Printable(text.String())
}

// Clip returns the line if it fits in width columns, and else its start and an [Ellipsis].
func (l Line) Clip(width int) Line {
	if l.Width() <= width {
		return l
	}
	if width <= 0 {
		return nil
	}
	var clipped Line
	for _, span := range l {
		if Width(span.Text) >= width {
			return append(clipped, span.Style.Say(Truncate(span.Text, width-1)+Ellipsis))
		}
		clipped, width = append(clipped, span), width-Width(span.Text)
	}
	return clipped
}

// Wrap breaks the line at spaces into lines of at most width columns. A word
// that is longer than that is broken where it must be.
func (l Line) Wrap(width int) (lines []Line) {
	var rest Line // a span for each glyph
	for _, span := range l {
		for glyph := range glyphs(span.Text) {
			rest = append(rest, span.Style.Say(glyph))
		}
	}
	for len(rest) > 0 {
		end := rest.breakPoint(width)
		lines, rest = append(lines, rest[:end].joined()), rest[end:]
		for len(rest) > 0 && rest[0].Text == " " {
			rest = rest[1:]
		}
	}
	return lines
}

// breakPoint returns how many glyphs go on the first line: at least one.
func (l Line) breakPoint(width int) int {
	wordEnd := 0
	for i, glyph := range l {
		if i > 0 && glyph.Text == " " && l[i-1].Text != " " {
			wordEnd = i
		}
		width -= Width(glyph.Text)
		if width < 0 {
			if wordEnd > 0 {
				return wordEnd
			}
			return max(i, 1)
		}
	}
	return len(l)
}

// joined merges neighbouring spans of one style.
func (l Line) joined() (line Line) {
	for _, span := range l {
		if last := len(line) - 1; last >= 0 && line[last].Style == span.Style {
			line[last].Text += span.Text
		} else {
			line = append(line, span)
		}
	}
	return line
}

// Print writes a line of text and returns the column after it. Any text is
// safe: what a terminal would act on is shown as a question mark.
func (g *Grid) Print(x, y int, text string, style Style) int {
	for glyph, width := range glyphs(text) {
		if width > 0 && x+width <= g.width {
			g.Fill(x+1, y, width-1, 1, Cell{Style: style})
			g.Set(x, y, Cell{glyph, style})
		}
		x += width
	}
	return x
}

// Write prints spans in a row, and returns the column after them.
func (g *Grid) Write(x, y int, spans ...Span) int {
	for _, span := range spans {
		x = g.Print(x, y, span.Text, span.Style)
	}
	return x
}

// WriteCentred prints spans around a column, or as near to it as the grid allows.
func (g *Grid) WriteCentred(x, y int, spans ...Span) {
	width := Line(spans).Width()
	g.Write(max(min(x-width/2, g.width-width), 0), y, spans...)
}

// Printable replaces control characters, line breaks and marks that reverse
// the direction of writing with question marks.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		plain := ' ' <= r && r <= '~'
		if !plain && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return '?'
		}
		return r
	}, text)
}

// Width returns the number of columns that Print needs for text.
func Width(text string) (width int) {
	for _, columns := range glyphs(text) {
		width += columns
	}
	return width
}

// Truncate returns the longest printable start of text that fits in width columns.
func Truncate(text string, width int) string {
	text, end := Printable(text), 0
	for glyph, columns := range glyphs(text) {
		width -= columns
		if width < 0 {
			break
		}
		end += len(glyph)
	}
	return text[:end]
}

// Clip is [Line.Clip] for plain text.
func Clip(text string, width int) string { return Line{{Text: text}}.Clip(width).String() }

// glyphs yields the printable grapheme clusters of a text, each with its width.
func glyphs(text string) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for rest := Printable(text); rest != ""; {
			glyph, width := firstGlyph(rest)
			if !yield(glyph, width) {
				return
			}
			rest = rest[len(glyph):]
		}
	}
}

func firstGlyph(text string) (glyph string, width int) {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return text[:1], 1 // most text, and many times faster
	}
	glyph, _, width, _ = uniseg.FirstGraphemeClusterInString(text, -1)
	return glyph, width
}
