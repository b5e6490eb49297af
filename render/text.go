package render

import (
	"image"
	"slices"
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

// cellsFor returns the cells of a line that is centred on a pixel, but wholly on the sea.
func (s *scene) cellsFor(centre image.Point, width int) image.Rectangle {
	starts := s.sea
	starts.Max.X -= width - 1
	start := nearest(starts, centre.Add(image.Pt(-width/2, 0)))
	return grid.Rect(start.X, start.Y-start.Y%pixelsPerRow, width, pixelsPerRow)
}

// writeOver centres a line on a pixel, whatever is there. A style without a
// background gets the water's.
func (s *scene) writeOver(centre image.Point, spans ...grid.Span) image.Rectangle {
	cells := s.cellsFor(centre, grid.Line(spans).Width())
	column, row := cellOf(cells.Min)
	for _, span := range spans {
		if span.Style.Bg == grid.Default {
			span.Style.Bg = s.deep
		}
		column = s.grid.Write(column, row, span)
	}
	return cells
}

// writeClear centres a line on the first of some pixels where it covers nothing
// that is reserved, and reserves its place.
func (s *scene) writeClear(line grid.Line, centres ...image.Point) {
	width := line.Width()
	for _, centre := range centres {
		if cells := s.cellsFor(centre, width); s.reserved.free(cells) {
			s.reserved.add(s.writeOver(centre, line...))
			return
		}
	}
}

// reservations are the places that words must keep off: boats, and other words.
type reservations struct {
	areas [40]image.Rectangle
	count int
}

func (r *reservations) add(area image.Rectangle) {
	if r.count < len(r.areas) {
		r.areas[r.count] = area
		r.count++
	}
}

// free also wants a column to spare on each side, so that neighbours do not read as one.
func (r *reservations) free(area image.Rectangle) bool {
	area.Min.X--
	area.Max.X++
	return r.count < len(r.areas) && !slices.ContainsFunc(r.areas[:r.count], area.Overlaps)
}
