package terminal

import (
	"image/color"
	"sync"
	"testing"

	"github.com/charmbracelet/x/vt"
	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

func colorOf(shown color.Color) grid.Color {
	if shown == nil {
		return grid.Default
	}
	r, g, b, _ := shown.RGBA()
	return grid.RGB(uint8(r), uint8(g), uint8(b))
}

func TestAnEmulatorShowsEachFrameAsItWasDrawn(t *testing.T) {
	const width, height, boldBit, reverseBit = 8, 3, 1, 1 << 5
	// The palette of 256 has these exactly.
	colors := rapid.SampledFrom([]grid.Color{grid.Default, 0xff8700, 0x005f87, 0x121212})
	texts := rapid.SampledFrom([]string{" ", "a", "ã─", "海", "→x", "海海"})
	shared, emulator := new(colorMatcher), vt.NewEmulator(width, height)
	rapid.Check(t, func(t *rapid.T) {
		p := newPicture(width, height, new(sync.Pool))
		count := rapid.SampledFrom([]int{tui.IndexedColors, tui.TrueColors}).Draw(t, "colours")
		e := encoder{matcher: shared, colors: count}
		_, _ = emulator.WriteString(enterScreen)
		var drawn grid.Grid
		for range 4 {
			p.Draw(func(g *grid.Grid) {
				for y := range height {
					style := grid.Style{
						Fg: colors.Draw(t, "fg"), Bg: colors.Draw(t, "bg"),
						Bold: rapid.Bool().Draw(t, "bold"), Reverse: rapid.Bool().Draw(t, "reverse"),
					}
					g.Print(rapid.IntRange(0, width-1).Draw(t, "x"), y, texts.Draw(t, "text"), style)
				}
				drawn.Reset(width, height)
				drawn.Paste(0, 0, g)
			})
			for maxBytes := rapid.IntRange(20, 200).Draw(t, "bytes at a time"); p.drawn != nil; {
				_, _ = emulator.Write(e.frame(p.changes(true), maxBytes))
			}
			for i := range width * height {
				want, got := drawn.At(i%width, i/width), emulator.CellAt(i%width, i/width)
				if want.Glyph == "" {
					continue
				}
				style := grid.Style{
					Fg: colorOf(got.Style.Fg), Bg: colorOf(got.Style.Bg),
					Bold: got.Style.Attrs&boldBit != 0, Reverse: got.Style.Attrs&reverseBit != 0,
				}
				require.Equal(t, want, grid.Cell{Glyph: got.Content, Style: style}, "cell %d", i)
			}
		}
	})
}

func TestOnlyWhatChangedIsSent(t *testing.T) {
	p, e := newPicture(120, 30, new(sync.Pool)), encoder{matcher: new(colorMatcher), colors: tui.BasicColors}
	send := func(text string) string {
		p.Draw(func(g *grid.Grid) { g.Print(4, 2, text, grid.Style{Fg: 0x800000}) })
		return string(e.frame(p.changes(true), 1<<20))
	}
	send("1:59 left")
	assert.Empty(t, send("1:59 left"))
	assert.Equal(t, beginFrame+"\x1b[m\x1b[3;5H\x1b[31m2\x1b[1C00"+endFrame, send("2:00 left"))
}

func TestEachFixedColourIsKnownByItsNumberAndNoOtherIs(t *testing.T) {
	for index := themeColors + 1; index < tui.IndexedColors; index++ {
		exact := grid.Color(tcell.PaletteColor(index).Hex())
		got, ok := exactIndex(exact)
		assert.True(t, ok && int(got) == index, "colour %d", index)
		_, ok = exactIndex(exact ^ 0x010101)
		assert.False(t, ok, "beside colour %d", index)
	}
}
