package render

import (
	"strconv"
	"unicode/utf8"

	"github.com/castaways/castaways/render/grid"
)

// printableASCII lends a phrase its glyphs, which a cell needs as strings.
const printableASCII = ` !"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_` +
	"`abcdefghijklmnopqrstuvwxyz{|}~"

// phrase is a few ASCII words and numbers, put together without allocating.
// What doesn't fit is dropped.
type phrase struct {
	bytes [24]byte
	width int
}

func say(text string) phrase { return phrase{}.and(text) }

func (p phrase) and(text string) phrase {
	p.width += copy(p.bytes[p.width:], text)
	return p
}

func (p phrase) number(n int) phrase {
	var digits [20]byte
	p.width += copy(p.bytes[p.width:], strconv.AppendInt(digits[:0], int64(n), 10))
	return p
}

func (p *phrase) glyph(i int) string { return printableASCII[p.bytes[i]-' ':][:1] }

// write centres a phrase on a pixel, but keeps all of it on the sea.
func (s *scene) write(centre point, text phrase, style grid.Style) {
	room := box{s.sea.first, s.sea.last.add(1-text.width, 0)}
	start := room.nearest(centre.add(-text.width/2, 0))
	for i := range text.width {
		s.put(start.add(i, 0), text.glyph(i), style)
	}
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
