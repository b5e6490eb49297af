package art_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/art"
	"github.com/castaways/castaways/render/grid"
)

var noon = art.Stage{Scale: physics.Vec{X: 1, Y: 0.5}, Light: 0xffffff, Foam: 0xffffff}

// isSolid reports whether nothing shows through at a place, in units from the anchor.
func isSolid(pixels *image.RGBA, cell image.Point, x, y float64) bool {
	return pixels.RGBAAt(int(math.Floor(x*float64(cell.X))), int(math.Floor(y*float64(cell.Y)/2))).A >= 250
}

func TestWhatIsPaintedIsWhatCollides(t *testing.T) {
	const radius = 5
	middle := physics.Vec{X: 20, Y: 20}
	for name, thing := range map[string]struct {
		picture      grid.Image
		centre       physics.Vec
		least, reach float64 // in radii: all is solid within the one, and nothing beyond the other
	}{
		"reef": {
			art.Islands{Stage: noon, Cells: image.Pt(40, 20), Reefs: art.Reefs(art.AppendReef(nil, middle, radius))},
			middle, 0.88, 1.15,
		},
		"iceberg": {picture: art.Iceberg{Stage: noon, Radius: radius}, least: 0.9, reach: 1.12},
		"raft":    {picture: art.Raft{Stage: noon, Radius: radius, People: 3}, least: 0.92, reach: 1.08},
		"ship":    {picture: art.Ship{Stage: noon, Radius: radius}, least: 0.72, reach: 1.18},
	} {
		for _, cell := range []image.Point{{8, 16}, {15, 24}} {
			pixels := thing.picture.Paint(cell)
			for degrees := 0.0; degrees < 360; degrees += 5 {
				sin, cos := math.Sincos(degrees * math.Pi / 180)
				solidAt := func(radii float64) bool {
					return isSolid(pixels, cell, thing.centre.X+sin*radii*radius, thing.centre.Y-cos*radii*radius)
				}
				assert.True(t, solidAt(thing.least), "%s has a gap at %v degrees, in cells of %v", name, degrees, cell)
				assert.False(t, solidAt(thing.reach), "%s juts out at %v degrees, in cells of %v", name, degrees, cell)
			}
		}
	}
}

func TestReefsThatTouchAreOneIslandAndAChannelStaysOpen(t *testing.T) {
	var packed []byte
	for _, x := range []float64{10, 16, 26} {
		packed = art.AppendReef(packed, physics.Vec{X: x, Y: 10}, 3)
	}
	cell := image.Pt(8, 16)
	pixels := art.Islands{Stage: noon, Cells: image.Pt(40, 10), Reefs: art.Reefs(packed)}.Paint(cell)
	for _, y := range []float64{9.6, 10, 10.4} {
		assert.True(t, isSolid(pixels, cell, 13, y), "the neck at %v", y)
	}
	for x := 19.7; x <= 22.3; x += 0.2 {
		assert.False(t, isSolid(pixels, cell, x, 10), "the channel at %v", x)
	}
}

func TestTilesOfFogJoinWithoutASeam(t *testing.T) {
	pixels := art.Fog{Color: 0x808080, Thick: true}.Paint(image.Pt(8, 16))
	last := pixels.Rect.Max.Sub(image.Pt(1, 1))
	for i := range last.Y {
		require.InDelta(t, pixels.RGBAAt(0, i).R, pixels.RGBAAt(last.X, i).R, 8)
		require.InDelta(t, pixels.RGBAAt(i, 0).R, pixels.RGBAAt(i, last.Y).R, 12)
	}
}

func TestALabelKeepsToItsCells(t *testing.T) {
	badge := grid.Style{Fg: 0x000001, Bg: 0xffd700}
	for _, text := range []string{"1", " WWWWWWWWWWWW ", " CAPITÃO ♥♡★▶×2 "} {
		label, ok := art.NewLabel(grid.Line{badge.Say(text)})
		require.True(t, ok, text)
		size := label.Paint(image.Pt(8, 16)).Rect.Size()
		assert.LessOrEqual(t, size.X, 8*(grid.Width(text)+4), text)
		assert.InDelta(t, 16, size.Y, 4, text)
	}
}

// BenchmarkPaint has the cells of a window of 120x31 that is 1920 pixels wide.
func BenchmarkPaint(b *testing.B) {
	var reefs []byte
	for i := range 6 {
		reefs = art.AppendReef(reefs, physics.Vec{X: float64(10 + 20*i), Y: 30}, 3.5)
	}
	cells := image.Pt(120, 30)
	for _, picture := range []grid.Image{
		art.Water{Cells: cells, Sheen: 1}, art.Islands{Stage: noon, Cells: cells, Reefs: art.Reefs(reefs)},
		art.Ship{Stage: noon, Radius: 5}, art.Hull{Boat: art.Boat{Stage: noon, Radius: 2}}, art.Swimmer{Stage: noon},
		art.Fog{}, art.Clearing{Stage: noon, Radius: 13}, art.Flash{Opacity: 0.2}, art.Glow{Stage: noon, Radius: 17},
	} {
		b.Run(fmt.Sprintf("%T", picture), func(b *testing.B) {
			for b.Loop() {
				picture.Paint(image.Pt(16, 32))
			}
		})
	}
}
