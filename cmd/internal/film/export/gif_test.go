package export

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/render/grid"
)

func roundTrip(t require.TestingT, pictures []*grid.Grid, duration time.Duration) *gif.GIF {
	var file bytes.Buffer
	w := gifWriter{out: &file}
	for _, picture := range pictures {
		require.NoError(t, w.add(picture, duration))
	}
	require.NoError(t, w.close())
	film, err := gif.DecodeAll(&file)
	require.NoError(t, err)
	require.Len(t, film.Image, len(pictures))
	return film
}

func TestTheFramesAddUpToEachPicture(t *testing.T) {
	color := rapid.SampledFrom([]grid.Color{grid.Default, 0x000001, 0xffd700})
	cell := rapid.Custom(func(t *rapid.T) grid.Cell {
		return grid.Cell{
			Glyph: rapid.SampledFrom([]string{" ", "▄", "A", "♥", "漢", ""}).Draw(t, "glyph"),
			Style: grid.Style{
				Fg:      color.Draw(t, "fg"),
				Bg:      color.Draw(t, "bg"),
				Reverse: rapid.Bool().Draw(t, "reverse"),
			},
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		pictures := make([]*grid.Grid, rapid.IntRange(1, 4).Draw(t, "frames"))
		for i := range pictures {
			pictures[i] = grid.New(2, 2)
			pictures[i].Set(1, 1, cell.Draw(t, "cell"))
		}
		screen := image.NewRGBA(image.Rect(0, 0, 2*cellWidth, 2*cellHeight))
		for i, frame := range roundTrip(t, pictures, time.Second).Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			for cell := range 4 {
				column, row := cell%2, cell/2
				if got, want := dotsAt(screen, column, row), rasterize(pictures[i].At(column, row)); got != want {
					t.Fatalf("frame %d has %06x in cell %d, not %06x", i, got, cell, want)
				}
			}
		}
	})
}

// dotsAt reads a cell back. A dot that was never painted stays Default, which no painted one is.
func dotsAt(screen *image.RGBA, column, row int) (cell dots) {
	for y := range cellHeight {
		for x := range cellWidth {
			if dot := screen.RGBAAt(column*cellWidth+x, row*cellHeight+y); dot.A != 0 {
				cell[y][x] = grid.RGB(dot.R, dot.G, dot.B)
			}
		}
	}
	return cell
}

func TestAFilmLoopsAndKeepsTime(t *testing.T) {
	blank := grid.New(1, 1)
	film := roundTrip(t, []*grid.Grid{blank, blank, blank, blank}, 35*time.Millisecond)
	assert.Equal(t, []int{3, 4, 3, 4}, film.Delay)
	assert.Zero(t, film.LoopCount)
}

func TestColorsBeyondThePaletteComeInTheNextFrame(t *testing.T) {
	picture := grid.New(300, 1)
	for x := range 300 {
		picture.Set(x, 0, grid.Cell{Glyph: " ", Style: grid.Style{Bg: grid.RGB(200, uint8(x/256), uint8(x))}})
	}
	frames := roundTrip(t, []*grid.Grid{picture, picture}, time.Second).Image
	assert.LessOrEqual(t, worstDot(frames, picture), unnoticed)
}

// worstDot returns how far off any dot of a picture is after some frames.
func worstDot(frames []*image.Paletted, picture *grid.Grid) (worst int) {
	want := new(Camera).Shoot(picture)
	screen := image.NewRGBA(want.Rect)
	for _, frame := range frames {
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
	}
	for at := range grid.Points(want.Rect) {
		worst = max(worst, distance(screen.RGBAAt(at.X, at.Y), want.RGBAAt(at.X, at.Y)))
	}
	return worst
}

func TestEachGlyphOfTheGameHasAShapeOfItsOwn(t *testing.T) {
	seen := map[dots]rune{}
	for _, r := range " ?□ЖяΩλő▄●•·♥▲◥▶◢▼◣◀◤@&#^~" + "éñãõçÁÊ×†…←↑→↓↖↗↘↙─━│┃┊┏┓┗┛╭╮╯╰▀█░▒▓▞■◆○★☆»«≈" {
		shape := rasterize(grid.Cell{Glyph: string(r)})
		assert.NotContains(t, seen, shape, "%c looks like %c", r, seen[shape])
		seen[shape] = r
	}
	for glyph, want := range map[string]rune{"漢": '□', "e\u0301": 'é', "ỹ": 'y'} {
		assert.Equal(t, rasterize(grid.Cell{Glyph: string(want)}), rasterize(grid.Cell{Glyph: glyph}), glyph)
	}
}

// glow is an image with thousands of colours.
type glow struct{}

func (glow) Paint(cell image.Point) *image.RGBA {
	painted := image.NewRGBA(image.Rectangle{Max: cell.Mul(8)})
	for at := range grid.Points(painted.Rect) {
		painted.SetRGBA(at.X, at.Y, color.RGBA{R: uint8(3 * at.X), G: uint8(at.Y), B: 200, A: 255})
	}
	return painted
}

func TestAMovingImageLeavesNoTrail(t *testing.T) {
	var pictures []*grid.Grid
	for i := range 5 {
		picture := grid.New(20, 8)
		picture.Fill(0, 0, 20, 8, grid.SeeThrough(0x102030))
		picture.Place(glow{}, float64(2*i), 0)
		pictures = append(pictures, picture)
	}
	pictures = append(pictures, grid.New(20, 8), grid.New(20, 8))
	frames := roundTrip(t, pictures, time.Second).Image
	assert.Less(t, worstDot(frames[:5], pictures[4]), 4000, "the worst lone dot: about 25 steps of 255 in each channel")
	assert.True(t, frames[4].Rect.In(image.Rect(6*cellWidth, 0, 16*cellWidth, 8*cellHeight)), "only where it moved")
	assert.Zero(t, worstDot(frames[:6], pictures[5]))
	assert.Equal(t, image.Pt(1, 1), frames[6].Rect.Size())
}
