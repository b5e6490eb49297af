package export

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/castaways/castaways/render/grid"
)

// The size of a cell in dots, which is the font's.
const cellWidth, cellHeight = 8, 16

// What stands in for a terminal's own colours.
const defaultInk, defaultPaper grid.Color = 0xd0d0d0, 0x121212

// inkLevels is how many shades smooth a letter's edges. More would be prettier,
// and make the file bigger.
const inkLevels = 3

// dots is a cell as a picture, by row and column.
type dots [cellHeight][cellWidth]grid.Color

// inkAndPaper returns a style's colours where there is no terminal to lend its own.
func inkAndPaper(style grid.Style) (ink, paper grid.Color) {
	ink, paper = cmp.Or(style.Fg, defaultInk), cmp.Or(style.Bg, defaultPaper)
	if style.Reverse {
		return paper, ink
	}
	return ink, paper
}

func rasterize(cell grid.Cell) (picture dots) {
	ink, paper := inkAndPaper(cell.Style)
	var shades [inkLevels + 1]grid.Color
	for level := range shades {
		shades[level] = paper.Blend(ink, float64(level)/inkLevels)
	}
	level := levels(cell)
	for y := range cellHeight {
		for x := range cellWidth {
			picture[y][x] = shades[level(x, y)]
		}
	}
	return picture
}

// levels returns how much ink a cell's glyph puts on each dot.
func levels(cell grid.Cell) func(x, y int) int {
	r, _ := utf8.DecodeRuneInString(cmp.Or(norm.NFC.String(strings.TrimSpace(cell.Glyph)), " "))
	if inside := symbol(r); inside != nil {
		return func(x, y int) int {
			if inside(float64(x)-(cellWidth-1)/2.0, float64(y)-(cellHeight-1)/2.0) {
				return inkLevels
			}
			return 0
		}
	}
	box, mask, origin, _ := letter(r, cell.Bold)
	return func(x, y int) int {
		if !image.Pt(x, y).In(box) {
			return 0
		}
		_, _, _, alpha := mask.At(origin.X+x-box.Min.X, origin.Y+y-box.Min.Y).RGBA()
		return (int(alpha)*inkLevels + math.MaxUint16/2) / math.MaxUint16
	}
}

// A shape reports whether it holds a dot, counted from the middle of the cell.
type shape func(x, y float64) bool

// symbol returns the shape of a glyph that the games use and the font lacks.
// For any other rune it returns nil.
func symbol(r rune) shape {
	if r < '·' {
		return nil
	}
	for _, family := range []func(rune) shape{block, bullet, pointer, boxPiece} {
		if found := family(r); found != nil {
			return found
		}
	}
	return nil
}

func block(r rune) shape {
	switch r {
	case '▄':
		return func(_, y float64) bool { return y > 0 }
	case '▀':
		return func(_, y float64) bool { return y < 0 }
	case '▞':
		return func(x, y float64) bool { return x*y < 0 }
	}
	if quarters := slices.Index([]rune("░▒▓█"), r) + 1; quarters > 0 {
		return func(x, y float64) bool {
			dither := [2][2]int{{0, 2}, {3, 1}}
			return dither[int(y+cellHeight)%2][int(x+cellWidth)%2] < quarters
		}
	}
	return nil
}

func bullet(r rune) shape {
	ring := func(inner, outer float64) shape {
		return func(x, y float64) bool { return inner <= math.Hypot(x, y) && math.Hypot(x, y) < outer }
	}
	star := func(x, y float64) bool { return math.Hypot(x, y) < 3.2+1.4*math.Cos(5*math.Atan2(x, -y)) }
	switch r {
	case '●':
		return ring(0, 3.3)
	case '○':
		return ring(2.2, 3.3)
	case '•':
		return ring(0, 2)
	case '·':
		return ring(0, 1)
	case '■':
		return func(x, y float64) bool { return max(math.Abs(x), math.Abs(y)) < 3 }
	case '◆':
		return func(x, y float64) bool { return math.Abs(x)+math.Abs(y) <= 4 }
	case '★':
		return star
	case '☆':
		return func(x, y float64) bool { return star(x, y) && math.Hypot(x, y) > 1.6 }
	case '≈':
		return func(x, y float64) bool { return math.Abs(math.Abs(y+math.Sin(x))-2) < 0.6 }
	case '♥':
		return func(x, y float64) bool {
			aside := math.Abs(x + 0.5)
			return math.Hypot(aside-1.6, y+1.2) < 1.6 || y > -1 && aside+y < 3.6
		}
	}
	return nil
}

// pointer returns a triangle or an arrow. Each list reads as a compass, row by row.
func pointer(r rune) shape {
	const half = cellWidth / 2
	triangle, arrow := slices.Index([]rune("◤▲◥◀ ▶◣▼◢"), r), slices.Index([]rune("↖↑↗← →↙↓↘"), r)
	place := max(triangle, arrow)
	if place < 0 {
		return nil
	}
	dx, dy := float64(place%3-1), float64(place/3-1)
	return func(x, y float64) bool {
		along, across := x*dx+y*dy, math.Abs(x*dy-y*dx)
		switch corner := dx != 0 && dy != 0; {
		case math.Abs(y) > half:
			return false
		case arrow >= 0 && corner:
			return across < 1 || along > 2
		case arrow >= 0:
			return across < 1 || along > 0 && across+along <= half
		case corner:
			return along >= 0
		}
		return 2*across < half+0.6-along
	}
}

// boxPiece returns lines from the middle of the cell to some of its sides.
func boxPiece(r rune) shape {
	among := func(pieces string) bool { return strings.ContainsRune(pieces, r) }
	north, south := among("│┊╰╯└┘├┤┴┼┃┗┛"), among("│┊╭╮┌┐├┤┬┼┃┏┓")
	east, west := among("─╭╰┌└├┬┴┼━┏┗"), among("─╮╯┐┘┤┬┴┼━┓┛")
	heavy, dashed := among("━┃┏┓┗┛"), among("┊")
	if !north && !south && !east && !west {
		return nil
	}
	return func(x, y float64) bool {
		on := func(offset float64) bool { return offset == 0.5 || offset == -0.5 && heavy }
		upright := on(x) && (y < 1 && north || y > 0 && south)
		level := on(y) && (x < 1 && west || x > 0 && east)
		return level || upright && (!dashed || int(y+cellHeight)%4 < 2)
	}
}
