package grid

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

// Plot colours one pixel, which is a column wide and half a row high, so y
// counts two to a row. It wipes any text from the pixel's cell.
func (g *Grid) Plot(x, y int, color Color) {
	if y < 0 {
		return
	}
	cell := g.At(x, y/2)
	pixels := [2]Color{cell.Bg, cell.Bg}
	if cell.Glyph == lowerHalf {
		pixels[1] = cell.Fg
	}
	pixels[y%2] = color
	g.Set(x, y/2, Halves(pixels[0], pixels[1]))
}
