package export

import (
	"cmp"
	"image"
	"math"
	"unicode/utf8"

	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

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
	r, _ := utf8.DecodeRuneInString(cmp.Or(cell.Glyph, " "))
	if inside := symbol(r); inside != nil {
		return func(x, y int) int {
			if inside(float64(x)-(cellWidth-1)/2.0, float64(y)-(cellHeight-1)/2.0) {
				return inkLevels
			}
			return 0
		}
	}
	face := inconsolata.Regular8x16
	if cell.Bold {
		face = inconsolata.Bold8x16
	}
	baseline := fixed.P(0, cellHeight-face.Descent)
	box, mask, origin, _, known := face.Glyph(baseline, r)
	if !known {
		box, mask, origin, _, _ = face.Glyph(baseline, '?')
	}
	return func(x, y int) int {
		if !image.Pt(x, y).In(box) {
			return 0
		}
		_, _, _, alpha := mask.At(origin.X+x-box.Min.X, origin.Y+y-box.Min.Y).RGBA()
		return (int(alpha)*inkLevels + math.MaxUint16/2) / math.MaxUint16
	}
}
