package terminal

import (
	"iter"
	"strconv"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

const (
	enterScreen = "\x1b[?1049h\x1b[?25l\x1b[?7l" + clearScreen // the other screen, no cursor, no wrapping
	leaveScreen = clearScreen + "\x1b[?7h\x1b[?25h\x1b[?1049l"
	clearScreen = "\x1b[m\x1b[H\x1b[2J"
	beginFrame  = "\x1b[?2026h" // a terminal that knows these shows what is between them at once
	endFrame    = "\x1b[?2026l"
)

// maxKeptBytes is the largest buffer that is kept for the next frame. Only a whole screen needs more.
const maxKeptBytes = 16 << 10

// encoder writes changed cells as the escape codes that every kind of xterm knows.
type encoder struct {
	matcher *colorMatcher
	colors  int // how many the terminal has

	out  []byte
	x, y int // of the cursor; x is -1 if it is not known
	pen  pen
}

// pen is a style in the terminal's terms.
type pen struct {
	fg, bg        ink
	bold, reverse bool
}

// frame returns the bytes for some changes, which are valid until the next call.
// Once it has maxBytes it begins no further row.
func (e *encoder) frame(changes iter.Seq[change], maxBytes int) []byte {
	if cap(e.out) > maxKeptBytes {
		e.out = nil
	}
	e.out = append(e.out[:0], beginFrame+"\x1b[m"...)
	e.x, e.pen = -1, pen{}
	empty := len(e.out)
	for c := range changes {
		if len(e.out) >= maxBytes && c.y != e.y {
			break
		}
		e.moveTo(c.x, c.y)
		e.setPen(c.Style)
		e.out = append(e.out, c.Glyph...)
		e.x++
		if !isSurelyNarrow(c.Glyph) {
			e.x = -1
		}
	}
	if len(e.out) == empty {
		return nil
	}
	e.out = append(e.out, endFrame...)
	return e.out
}

// isSurelyNarrow knows Latin, Greek and Cyrillic letters, boxes and blocks. On the width of others, terminals differ.
func isSurelyNarrow(glyph string) bool {
	return len(glyph) <= 2 || len(glyph) == len("─") && "─" <= glyph && glyph <= "▟"
}

func (e *encoder) moveTo(x, y int) {
	switch {
	case e.x < 0 || y != e.y:
		e.out = append(e.out, "\x1b["...)
		e.number(y+1, ';')
		e.number(x+1, 'H')
	case x > e.x:
		e.out = append(e.out, "\x1b["...)
		e.number(x-e.x, 'C')
	}
	e.x, e.y = x, y
}

// setPen sends only what differs from the last cell. Even a space gets its own
// foreground: in xterm, a block bleeds into a space of the same style, and stays.
func (e *encoder) setPen(style grid.Style) {
	next := pen{e.matcher.ink(style.Fg, e.colors), e.matcher.ink(style.Bg, e.colors), style.Bold, style.Reverse}
	if next == e.pen {
		return
	}
	e.out = append(e.out, "\x1b["...)
	if next.bold != e.pen.bold || next.reverse != e.pen.reverse {
		e.pen = pen{}
		e.out = append(e.out, "0;"...)
		if next.bold {
			e.out = append(e.out, "1;"...)
		}
		if next.reverse {
			e.out = append(e.out, "7;"...)
		}
	}
	const foreground, background = 30, 40
	if next.fg != e.pen.fg {
		e.setInk(foreground, next.fg)
	}
	if next.bg != e.pen.bg {
		e.setInk(background, next.bg)
	}
	e.out[len(e.out)-1] = 'm'
	e.pen = next
}

func (e *encoder) setInk(layer int, color ink) {
	const extended, own, byIndex, byChannels = 8, 9, 5, 2
	switch {
	case color == 0:
		e.numbers(layer + own)
	case e.colors == tui.BasicColors:
		e.numbers(layer + int(color-firstIndexed))
	case color >= firstIndexed:
		e.numbers(layer+extended, byIndex, int(color-firstIndexed))
	default:
		r, g, b := grid.Color(color).RGB()
		e.numbers(layer+extended, byChannels, int(r), int(g), int(b))
	}
}

func (e *encoder) numbers(numbers ...int) {
	for _, number := range numbers {
		e.number(number, ';')
	}
}

func (e *encoder) number(number int, then byte) {
	e.out = append(strconv.AppendInt(e.out, int64(number), 10), then)
}
