package kitty

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAnImageOfFewShadesKeepsThemAndItsClearPixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		corner := image.Pt(rapid.IntRange(-9, 9).Draw(t, "x"), rapid.IntRange(-9, 9).Draw(t, "y"))
		size := image.Pt(rapid.IntRange(0, 11).Draw(t, "width"), rapid.IntRange(0, 11).Draw(t, "height"))
		from := image.NewRGBA(image.Rectangle{corner, corner.Add(size)})
		for i := 0; i < len(from.Pix); i += 4 {
			alpha := rapid.Byte().Draw(t, "alpha")
			copy(from.Pix[i:], []byte{alpha, rapid.ByteMax(alpha).Draw(t, "green"), 0, alpha})
		}
		to := fewColors(from)
		for y := from.Rect.Min.Y; y < from.Rect.Max.Y; y++ {
			for x := from.Rect.Min.X; x < from.Rect.Max.X; x++ {
				want, got := from.RGBAAt(x, y), to.At(x, y).(color.RGBA)
				require.InDelta(t, want.G, got.G, 15)
				require.InDelta(t, want.A, got.A, 7)
				require.Equal(t, want.A == 0, got.A == 0)
			}
		}
	})
}
