package grid

// Color is a 24-bit colour, written 0xRRGGBB. Zero is not black but the
// terminal's own foreground or background; the darkest colour is 0x000001.
type Color uint32

// Default is the terminal's own colour.
const Default Color = 0

// RGB returns the colour with the given red, green and blue. It is never Default.
func RGB(r, g, b uint8) Color {
	return max(Color(r)<<16|Color(g)<<8|Color(b), 1)
}

// RGB returns the red, green and blue of c.
func (c Color) RGB() (r, g, b uint8) {
	return uint8(c >> 16), uint8(c >> 8), uint8(c)
}
