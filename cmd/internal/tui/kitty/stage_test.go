//go:build unix

package kitty_test

import (
	"image"
	"image/color"
	"image/draw"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/cmd/internal/tui/kitty"
	"github.com/castaways/castaways/render/grid"
)

const columns, rows = 12, 6

var cell = image.Pt(8, 16)

// tile is an opaque square whose dots all differ.
type tile struct {
	side, shade int
	takes       time.Duration
	paintings   *atomic.Int32
}

func (t tile) Paint(image.Point) *image.RGBA {
	time.Sleep(t.takes)
	if t.paintings != nil {
		t.paintings.Add(1)
	}
	pixels := image.NewRGBA(grid.Rect(-t.side/2, -t.side/2, t.side, t.side))
	for p := range grid.Points(pixels.Rect) {
		pixels.SetRGBA(p.X, p.Y, color.RGBA{uint8(p.X * p.Y * 37), uint8(p.X*p.X + p.Y), uint8(t.shade), 255})
	}
	return pixels
}

// theatre is a stage and the terminal that it writes to.
type theatre struct {
	*kitty.Stage
	*termtest.Window
	woken, failed atomic.Bool
}

func newTheatre(t *testing.T, cache *kitty.Cache) *theatre {
	t.Helper()
	th := &theatre{Window: termtest.NewLoneWindow(t, termtest.Options{})}
	th.Stage = kitty.NewStage(kitty.Options{
		Cache: cache, Guest: true, Go: func(task func()) { go task() },
		Wake: func() { th.woken.Store(true) }, Fail: func() { th.failed.Store(true) },
	})
	return th
}

// show returns how many bytes a frame took.
func (th *theatre) show(g *grid.Grid) int {
	uploads, moves := th.Show(g.Layout(), cell)
	th.Receive(append(uploads, moves...))
	return len(uploads) + len(moves)
}

func sea(images ...grid.Image) *grid.Grid {
	g := grid.New(columns, rows)
	g.Fill(0, 0, columns, rows, grid.SeeThrough(grid.Default))
	for _, picture := range images {
		g.Place(picture, 6, 3)
	}
	return g
}

func TestATerminalShowsEachFrameAsItWasDrawn(t *testing.T) {
	var cache kitty.Cache
	th := newTheatre(t, &cache)
	rapid.Check(t, func(t *rapid.T) {
		g, want := sea(), image.NewRGBA(image.Rect(0, 0, columns*cell.X, rows*cell.Y))
		for range rapid.IntRange(0, 8).Draw(t, "images") {
			side := rapid.SampledFrom([]int{0, 9, 70}).Draw(t, "side")
			picture := tile{side: side, shade: rapid.IntRange(0, 1).Draw(t, "shade")}
			at := image.Pt(rapid.SampledFrom([]int{-3, 40, 43, 95}).Draw(t, "x"), 45*rapid.IntRange(0, 2).Draw(t, "y"))
			g.Place(picture, float64(at.X)/float64(cell.X), float64(at.Y)/float64(cell.Y))
			pixels := picture.Paint(cell)
			draw.Draw(want, pixels.Rect.Add(at), pixels, pixels.Rect.Min, draw.Over)
		}
		for range rapid.IntRange(0, 2).Draw(t, "captions") {
			x, y := rapid.IntRange(0, columns).Draw(t, "column"), rapid.IntRange(0, rows).Draw(t, "row")
			g.Print(x, y, "a b", grid.Style{})
			draw.Draw(want, grid.Rect(x*cell.X, y*cell.Y, 3*cell.X, cell.Y), image.Transparent, image.Point{}, draw.Src)
		}
		th.show(g)
		require.Eventually(t, func() (same bool) { // on a busy machine an image may be late
			th.show(g)
			th.Images(func(shown *termtest.Gallery) {
				same = string(want.Pix) == string(shown.Compose(columns, rows).Pix)
			})
			return same
		}, 10*time.Second, time.Millisecond)
	})
	th.Receive(th.Clear())
	th.AssertModesOff()
}

func TestOnlyWhatMovedIsSentAndGuestsShareThePainting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var cache kitty.Cache
		var paintings atomic.Int32
		reef, boat := tile{side: 40, paintings: &paintings}, tile{side: 9, paintings: &paintings}
		for range 3 {
			th := newTheatre(t, &cache)
			th.show(sea(reef, boat))
			assert.Zero(t, th.show(sea(reef, boat)))
			g := sea(reef)
			g.Place(boat, 6.125, 3)
			assert.Less(t, th.show(g), 60)
		}
		assert.EqualValues(t, 2, paintings.Load())
	})
}

func TestASlowPaintingHoldsUpOneFrameBrieflyAndNothingBlinks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		th := newTheatre(t, new(kitty.Cache))
		shows := func(side int) {
			th.Images(func(g *termtest.Gallery) {
				require.Len(t, g.Placed(), 1)
				assert.Equal(t, side, g.Placed()[0].Area.Dx())
			})
		}
		th.show(sea(tile{side: 10}))
		began, next := time.Now(), sea(tile{side: 20, takes: time.Second})
		for range 5 {
			th.show(next)
		}
		assert.Less(t, time.Since(began), time.Second/30)
		shows(10)
		time.Sleep(time.Second)
		assert.True(t, th.woken.Load())
		th.show(next)
		shows(20)
	})
}

func TestAnImageThatStandsInForALateOneCoversNoText(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		th := newTheatre(t, new(kitty.Cache))
		th.show(sea(tile{side: 10}))
		next := sea(tile{side: 20, takes: time.Second})
		next.Print(5, 3, "text", grid.Style{})
		th.show(next)
		th.Images(func(g *termtest.Gallery) { assert.Empty(t, g.Placed()) })
		time.Sleep(time.Second)
	})
}

// blank is quick to paint, however large.
type blank struct{ width, height, number int }

func (b blank) Paint(image.Point) *image.RGBA {
	return image.NewRGBA(image.Rect(0, 0, b.width, b.height))
}

func TestATerminalHoldsOnlySoManyImages(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		th, always := newTheatre(t, new(kitty.Cache)), tile{side: 5}
		for number := range kitty.MaxImages + 100 {
			th.show(sea(always, blank{2, 2, number}))
		}
		th.Images(func(g *termtest.Gallery) {
			held, _ := g.Held()
			assert.Equal(t, kitty.MaxImages, held)
			assert.Equal(t, 1+kitty.MaxImages+100, g.Uploads, "what is in use stays")
			assert.Len(t, g.Placed(), 2)
			assert.Empty(t, g.Faults)
		})
		assert.False(t, th.failed.Load())
	})
}

func TestAGuestMayCauseOnlySoMuchPainting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		th := newTheatre(t, new(kitty.Cache))
		number := 0
		for ; !th.failed.Load() && number < 100_000; number++ {
			th.Show(sea(blank{number: number}).Layout(), image.Pt(8+number%2, 16))
		}
		assert.InDelta(t, 256e6/(64*64), number, 10)
	})
}
