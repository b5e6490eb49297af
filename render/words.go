package render

import (
	"strconv"
	"unicode/utf8"

	"github.com/castaways/castaways/render/grid"
)

// say translates a phrase. testdata/render/phrases.txt lists them all.
func (s *scene) say(english string) string {
	if s.options.Words == nil {
		return english
	}
	return s.options.Words.Lookup(english)
}

// words is room for a short line on the stack, as drawing must not allocate.
type words [48]grid.Span

// number appends a span for each digit of n.
func number(line grid.Line, n int, style grid.Style) grid.Line {
	const glyphs = "-./0123456789" // in the order of ASCII
	var room [20]byte
	for _, digit := range strconv.AppendInt(room[:0], int64(n), 10) {
		place := digit - glyphs[0]
		line = append(line, style.Say(glyphs[place:place+1]))
	}
	return line
}

// signed is number with a plus before a gain.
func signed(line grid.Line, n int, style grid.Style) grid.Line {
	if n > 0 {
		line = append(line, style.Say("+"))
	}
	return number(line, n, style)
}

// repeated appends a span so many times.
func repeated(line grid.Line, span grid.Span, times int) grid.Line {
	for range times {
		line = append(line, span)
	}
	return line
}

// nthGlyph returns one rune of a string of them.
func nthGlyph(glyphs string, n int) string {
	for start, r := range glyphs {
		if n--; n < 0 {
			return glyphs[start : start+utf8.RuneLen(r)]
		}
	}
	return ""
}

// cellsFor returns the cells of a line that is centred on a pixel, but wholly on the sea.
func (s *scene) cellsFor(centre point, width int) box {
	start := box{s.sea.first, s.sea.last.add(1-width, 0)}.nearest(centre.add(-width/2, 0))
	start.y -= start.y % pixelsPerRow
	return box{start, start.add(width-1, pixelsPerRow-1)}
}

// writeOver centres a line on a pixel, whatever is there. A style without a
// background gets the water's.
func (s *scene) writeOver(centre point, spans ...grid.Span) box {
	cells := s.cellsFor(centre, grid.Line(spans).Width())
	column, row := cells.first.cell()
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
func (s *scene) writeClear(line grid.Line, centres ...point) {
	width := line.Width()
	for _, centre := range centres {
		if cells := s.cellsFor(centre, width); s.spoken.free(cells) {
			s.spoken.add(s.writeOver(centre, line...))
			return
		}
	}
}

// reservations are the places that words must keep off: boats, and other words.
type reservations struct {
	boxes [40]box
	count int
}

func (r *reservations) add(area box) {
	if r.count < len(r.boxes) {
		r.boxes[r.count] = area
		r.count++
	}
}

// free also wants a column to spare on each side, so that neighbours do not read as one.
func (r *reservations) free(area box) bool {
	area = box{area.first.add(-1, 0), area.last.add(1, 0)}
	for _, taken := range r.boxes[:r.count] {
		if shared := taken.overlap(area); shared.contains(shared.first) {
			return false
		}
	}
	return r.count < len(r.boxes)
}
