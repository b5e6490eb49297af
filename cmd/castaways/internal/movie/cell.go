package movie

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

func rasterize(cell grid.Cell) (picture dots) {
	ink, paper := cmp.Or(cell.Fg, defaultInk), cmp.Or(cell.Bg, defaultPaper)
	if cell.Reverse {
		ink, paper = paper, ink
	}
	level := levels(cell)
	for y := range cellHeight {
		for x := range cellWidth {
			picture[y][x] = paper.Blend(ink, float64(level(x, y))/inkLevels)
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

// symbol returns the shape of a glyph that the game uses and the font lacks, in
// dots from the middle of the cell. For any other rune it returns nil.
func symbol(r rune) func(x, y float64) bool {
	const half = cellWidth / 2
	disc := func(radius float64) func(x, y float64) bool {
		return func(x, y float64) bool { return math.Hypot(x, y) < radius }
	}
	// arrow is a triangle that points along dx, dy.
	arrow := func(dx, dy float64) func(x, y float64) bool {
		return func(x, y float64) bool {
			along, across := x*dx+y*dy, math.Abs(x*dy-y*dx)
			corner := dx != 0 && dy != 0
			return math.Abs(y) < half && (corner && along >= 0 || !corner && 2*across < half+0.6-along)
		}
	}
	switch r {
	case ' ':
		return disc(0)
	case '▄':
		return func(_, y float64) bool { return y > 0 }
	case '●':
		return disc(3.3)
	case '•':
		return disc(2)
	case '·':
		return disc(1)
	case '♥':
		return func(x, y float64) bool {
			aside := math.Abs(x + 0.5)
			return math.Hypot(aside-1.6, y+1.2) < 1.6 || y > -1 && aside+y < 3.6
		}
	}
	for i, pointer := range []rune("◤▲◥◀ ▶◣▼◢") {
		if pointer == r {
			return arrow(float64(i%3-1), float64(i/3-1))
		}
	}
	return nil
}
