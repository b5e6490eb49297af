package kitty

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"iter"
	"slices"
)

const paletteSize = 128 // a palette of 256 would be half of a small file

// shade is the pixels of an image that differ only in their lowest bits.
type shade struct {
	pixels int
	sums   [4]int // of red, green, blue and alpha
	index  uint8  // in the palette
}

func (s *shade) mean() color.RGBA {
	of := func(channel int) uint8 { return uint8(s.sums[channel] / s.pixels) }
	return color.RGBA{of(0), of(1), of(2), of(3)}
}

// fewColors returns an image in its commonest shades. As a PNG that is a third of the size, and quicker to write.
// An export chooses its colours with more care, but here a frame is waiting.
func fewColors(from *image.RGBA) *image.Paletted {
	var shades []*shade
	byBits := map[uint32]*shade{}
	for start, length := range runs(from) {
		pixel := from.Pix[start : start+4]
		s := byBits[highBits(pixel)]
		if s == nil {
			s = new(shade)
			byBits[highBits(pixel)], shades = s, append(shades, s)
		}
		s.pixels += length
		for channel, value := range pixel {
			s.sums[channel] += length * int(value)
		}
	}
	slices.SortStableFunc(shades, func(a, b *shade) int { return cmp.Compare(b.pixels, a.pixels) })
	to := image.NewPaletted(from.Rect, nil)
	for i, s := range shades {
		if i < paletteSize {
			s.index, to.Palette = uint8(i), append(to.Palette, s.mean())
		} else {
			s.index = uint8(to.Palette.Index(s.mean()))
		}
	}
	done := 0
	for start, length := range runs(from) {
		index := byBits[highBits(from.Pix[start:])].index
		for range length {
			to.Pix[done] = index
			done++
		}
	}
	return to
}

// highBits keeps four bits of a colour and five of alpha, and tells a clear pixel from all others.
func highBits(pixel []byte) uint32 {
	bits := binary.LittleEndian.Uint32(pixel) // alpha, blue, green, red
	isVisible := min(bits>>24, 1)
	return bits&0xf8_f0_f0_f0 | isVisible
}

// runs cuts each row into runs of one colour, and yields where each starts in Pix and how many pixels it has.
func runs(from *image.RGBA) iter.Seq2[int, int] {
	return func(yield func(start, length int) bool) {
		at := func(i int) uint32 { return binary.LittleEndian.Uint32(from.Pix[i:]) }
		for y := range from.Rect.Dy() {
			start, end := y*from.Stride, y*from.Stride+4*from.Rect.Dx()
			for i := start + 4; i <= end; i += 4 {
				if i < end && at(i) == at(start) {
					continue
				}
				if !yield(start, (i-start)/4) {
					return
				}
				start = i
			}
		}
	}
}
