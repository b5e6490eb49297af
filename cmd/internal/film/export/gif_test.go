package export

import (
	"bytes"
	"image"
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

func TestColorsBeyondThePaletteGetTheNearest(t *testing.T) {
	picture := grid.New(300, 1)
	for x := range 300 {
		picture.Set(x, 0, grid.Cell{Glyph: " ", Style: grid.Style{Bg: grid.RGB(200, uint8(x/256), uint8(x))}})
	}
	r, g, b, _ := roundTrip(t, []*grid.Grid{picture}, time.Second).Image[0].At(299*cellWidth, 0).RGBA()
	assert.Equal(t, [3]uint32{200, 1, 43}, [3]uint32{r >> 8, g >> 8, b >> 8})
}

func TestEachGlyphOfTheGameHasAShapeOfItsOwn(t *testing.T) {
	seen := map[dots]rune{}
	for _, r := range " ?▄●•·♥▲◥▶◢▼◣◀◤@&#^~" + "éñãõçÁÊ×†…←↑→↓↖↗↘↙─━│┃┊┏┓┗┛╭╮╯╰▀█░▒▓▞■◆○★☆»«≈" {
		shape := rasterize(grid.Cell{Glyph: string(r)})
		assert.NotContains(t, seen, shape, "%c looks like %c", r, seen[shape])
		seen[shape] = r
	}
	assert.Equal(t, '?', seen[rasterize(grid.Cell{Glyph: "漢"})])
}
