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

// Blend returns the colour that is a share of the way from c to other: c at 0
// or below, other at 1 or above. It takes Default for black.
func (c Color) Blend(other Color, share float64) Color {
	share = max(0, min(share, 1))
	channel := func(from, to uint8) uint8 {
		// The cast stops a fused multiply-add, so that every processor rounds alike.
		return uint8(float64(from) + float64(share*(float64(to)-float64(from))))
	}
	r, g, b := c.RGB()
	toR, toG, toB := other.RGB()
	return RGB(channel(r, toR), channel(g, toG), channel(b, toB))
}
