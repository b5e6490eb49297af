package terminal

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/castaways/castaways/render/grid"
)

// cellToSend returns a cell as a terminal should get it, unless its neighbour covers it.
func cellToSend(row []grid.Cell, x int, unicode bool) (cell grid.Cell, ok bool) {
	cell = row[x]
	switch {
	case cell.Glyph == "" && unicode && x > 0 && grid.Width(row[x-1].Glyph) > 1:
		return cell, false
	case cell.Glyph == "":
		cell.Glyph = " "
	case !unicode:
		cell.Glyph = nearestASCII(cell.Glyph)
	}
	return inkTheBrighterHalf(cell), true
}

// nearestASCII drops accents, and has a stand-in for common signs.
func nearestASCII(glyph string) string {
	if len(glyph) == 1 {
		return glyph
	}
	if bare := norm.NFKD.String(glyph); bare[0] < utf8.RuneSelf {
		return bare[:1]
	}
	// The first sign of each group stands in for the others.
	const standIns = `-─━═–—− |│┃║ <←◀ >→▶ ^↑▲ v↓▼ *★◆●• .·☆ #█▀▄ x× '‘’ "“”`
	for signs := range strings.FieldsSeq(standIns) {
		if strings.Contains(signs, glyph) {
			return signs[:1]
		}
	}
	if "─" <= glyph && glyph <= "╿" { // the other pieces of boxes
		return "+"
	}
	return "?"
}

// inkTheBrighterHalf picks between the two ways to write a pair of pixels. In
// many fonts a half-block stops short of its cell's edge, and a hairline of the
// background shows there. A dark one goes unseen, and a bright one does not.
func inkTheBrighterHalf(cell grid.Cell) grid.Cell {
	const upper, lower = "▀", "▄"
	isHalf := cell.Glyph == upper || cell.Glyph == lower
	if !isHalf || cell.Fg == grid.Default || brightness(cell.Fg) >= brightness(cell.Bg) {
		return cell
	}
	cell.Fg, cell.Bg = cell.Bg, cell.Fg
	if cell.Glyph == upper {
		cell.Glyph = lower
	} else {
		cell.Glyph = upper
	}
	return cell
}

func brightness(color grid.Color) int {
	r, g, b := color.RGB()
	return 3*int(r) + 6*int(g) + int(b)
}
