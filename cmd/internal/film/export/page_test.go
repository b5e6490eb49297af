package export_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/testkit/browser"
	"github.com/castaways/castaways/render/grid"
)

// tile is an image of one shade, two cells each way.
type tile uint8

func (t tile) Paint(cell image.Point) *image.RGBA {
	painted := image.NewRGBA(image.Rectangle{cell.Mul(-1), cell})
	draw.Draw(painted, painted.Rect, image.NewUniform(color.RGBA{R: 255, G: uint8(t), A: 255}), image.Point{}, draw.Src)
	return painted
}

// parade is a film of tiles that come, go, change and pass under cells. One crosses row 2, a column each frame.
type parade struct{}

func (parade) Span() film.Span { return film.Span{End: 100} }

func (parade) Draw(g *grid.Grid, shot film.Shot) {
	g.Fill(0, 0, 120, 31, grid.SeeThrough(0x000080))
	g.Fill(50, 10, 20, 8, grid.Cell{Glyph: "▄", Style: grid.Style{Fg: 0x00ff00, Bg: grid.Color(1 + shot.Frame)}})
	g.Place(tile(255), float64(shot.Frame), 2)
	window := g.Slice(image.Rect(10, 6, 110, 25))
	for i := range 60 {
		if (i+shot.Frame/3)%7 > 0 {
			window.Place(tile(i%5*40+shot.Frame/4%2), float64(2*i)+float64((i%9-4)*shot.Frame)/8, float64(i*7%21))
		}
	}
}

func (parade) Board(frame int) (board film.Board) {
	for range 4 {
		board.Scores = append(board.Scores, film.Score{Name: "Maria <b>", Color: 0xffd700, Text: strconv.Itoa(frame)})
	}
	return board
}

func TestAPageInChromium(t *testing.T) {
	t.Parallel()
	b, path := browser.Start(t), filepath.Join(t.TempDir(), "page.html")
	clip := export.Whole(parade{}, film.Options{
		FramesPerSecond: 2, Words: lang.New(lang.Portuguese), Marks: []film.Mark{{Frame: 50, Label: "a forfeit"}},
	})
	require.NoError(t, clip.Save(t.Context(), path))
	b.Do(chromedp.Navigate("file://" + path))
	b.WaitFor(`time.value !== ""`)

	// Whichever control was used last, the keys are the player's.
	b.Press("forward", "back")
	for _, control := range []string{"back", "speed", "enlarge", "seek"} {
		b.Value(control + ".focus()")
		b.Do(chromedp.KeyEvent(kb.Home + kb.ArrowRight + "..,"))
		assert.Equal(t, "11 1 0:05 / 0:49", b.Value("[seek.value, speed.value, time.value].join(' ')"), control)
		b.Do(chromedp.KeyEvent(" "))
		assert.Equal(t, "Pausar", strings.TrimSpace(b.Value("play.innerText")), control)
		b.Do(chromedp.KeyEvent(" "))
		assert.Contains(t, b.Value("play.innerText"), "Reproduzir", control)
	}

	b.Do(chromedp.KeyEvent(kb.End))
	assert.Equal(t, "1 Maria <b> 99", strings.Join(strings.Fields(b.Value("scores.firstChild.innerText")), " "))
	assert.Equal(t, "rgb(255, 255, 255)", b.Value(`getComputedStyle(marks.firstChild, "::before").backgroundColor`))
	b.CheckReadable("page")

	// On a dense screen of 960 pixels, the page has two dots each way for each of a GIF's.
	b.Do(chromedp.EmulateViewport(1200, 800, chromedp.EmulateScale(2)))
	b.Value(`picture.style.width = "960px"`)
	for _, frame := range []int{0, 77, 30} {
		b.Value(fmt.Sprintf(`(seek.value = %d, seek.dispatchEvent(new Event("input")))`, frame))
		drawn := grid.New(120, 31)
		parade{}.Draw(drawn, film.Shot{Frame: frame})
		want, got := new(export.Camera).Shoot(drawn), canvas(b)
		require.Equal(t, want.Rect.Size().Mul(2), got.Bounds().Size())
		for at := range grid.Points(want.Rect) {
			if dot := color.RGBAModel.Convert(got.At(2*at.X, 2*at.Y)); dot != want.RGBAAt(at.X, at.Y) {
				t.Fatalf("frame %d has %v at %v, not %v", frame, dot, at, want.RGBAAt(at.X, at.Y))
			}
		}
	}

	// While it plays, the tile in row 2 is seen between two columns.
	b.Press("play")
	b.WaitFor(`picture.getContext("2d").getImageData(0, 64, 1920, 1).data.filter((_, i) => i % 4 === 0).indexOf(255)
		% 16 > 0`)
}

func canvas(b browser.Tab) image.Image {
	b.Helper()
	file, err := base64.StdEncoding.DecodeString(b.Value(`picture.toDataURL().split(",")[1]`))
	require.NoError(b, err)
	picture, err := png.Decode(bytes.NewReader(file))
	require.NoError(b, err)
	return picture
}
