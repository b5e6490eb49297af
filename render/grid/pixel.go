package grid

import (
	"image"
	"iter"
	"strings"
)

// lowerHalf shows a cell's foreground as its lower pixel, and its background
// as the upper one.
const lowerHalf = "▄"

// Halves returns the cell that shows two pixels, one above the other.
func Halves(upper, lower Color) Cell {
	if upper == lower {
		return Cell{Glyph: " ", Style: Style{Bg: upper}} // some fonts leave a seam round a block
	}
	return Cell{Glyph: lowerHalf, Style: Style{Fg: lower, Bg: upper}}
}

// IsText reports whether a cell is anything but two pixels.
func (c *Cell) IsText() bool { return c.Fg != Default && c.Glyph != lowerHalf }

// Pixel returns the colour of a cell's upper pixel if y is even, and else of its lower one.
func (c *Cell) Pixel(y int) Color {
	if y%2 != 0 && c.Glyph == lowerHalf {
		return c.Fg
	}
	return c.Bg
}

// SetPixel colours the half of a cell that Pixel reads. It wipes any text.
func (c *Cell) SetPixel(y int, color Color) {
	if y%2 == 0 {
		*c = Halves(color, c.Pixel(1))
	} else {
		*c = Halves(c.Bg, color)
	}
}

// Plot colours one pixel, which is a column wide and half a row high, so y
// counts two to a row. It wipes any text from the pixel's cell.
func (g *Grid) Plot(x, y int, color Color) {
	if y >= 0 && g.contains(x, y/2) {
		g.cells[y/2*g.stride+x].SetPixel(y, color)
	}
}

// PixelBounds returns the area of all the pixels.
func (g *Grid) PixelBounds() image.Rectangle { return image.Rect(0, 0, g.width, 2*g.height) }

// Paint colours an area of pixels.
func (g *Grid) Paint(area image.Rectangle, color Color) {
	for p := range Points(area.Intersect(g.PixelBounds())) {
		g.Plot(p.X, p.Y, color)
	}
}

// Stamp paints a sprite with its top left corner at a pixel, each letter as a
// square whose side is scale. A letter that has no colour is a hole.
func (g *Grid) Stamp(corner image.Point, sprite Sprite, scale int, colors map[byte]Color) {
	for p, letter := range sprite.Letters() {
		if color, painted := colors[letter]; painted {
			g.Paint(Rect(p.X*scale, p.Y*scale, scale, scale).Add(corner), color)
		}
	}
}

// Sprite is a small picture, as rows of ASCII letters.
type Sprite []string

// NewSprite reads a drawing in which each row follows a newline.
func NewSprite(drawing string) Sprite { return strings.Split(drawing, "\n")[1:] }

// Frame returns one of several sprites of a width that are drawn side by side, a column apart.
func (s Sprite) Frame(index, width int) Sprite {
	frame, left := make(Sprite, len(s)), index*(width+1)
	for y, row := range s {
		frame[y] = row[min(left, len(row)):min(left+width, len(row))]
	}
	return frame
}

// Size returns the length of the longest row, and the number of rows.
func (s Sprite) Size() (width, height int) {
	for _, row := range s {
		width = max(width, len(row))
	}
	return width, len(s)
}

// Letters yields each letter with its place, row by row.
func (s Sprite) Letters() iter.Seq2[image.Point, byte] {
	return func(yield func(image.Point, byte) bool) {
		for y, row := range s {
			for x := range len(row) {
				if !yield(image.Pt(x, y), row[x]) {
					return
				}
			}
		}
	}
}
