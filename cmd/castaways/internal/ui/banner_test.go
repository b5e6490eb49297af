package ui_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
)

func banner(text string, look render.Options, width, height int) *grid.Grid {
	g, theme := grid.New(width, height), ui.NewTheme(look)
	theme.Banner(g, g.Bounds(), theme.Strong.Say(text))
	return g
}

func TestEveryLetterAndAccentHasALargeShapeOfItsOwn(t *testing.T) {
	shapes := map[string]rune{}
	for _, char := range "abcdefghijklmnopqrstuvwxyz0123456789áàâãäéêíóôõúüçñøæłš!?-" {
		g := banner("H"+string(char), render.Options{}, 40, 10)
		assert.NotContains(t, g.String(), "H", "%c fell back on a plaque", char)
		shape := fmt.Sprint(*g)
		assert.Zero(t, shapes[shape], "%c looks like %c", char, shapes[shape])
		shapes[shape] = char
	}
	assert.Equal(t, banner("Zoé", render.Options{}, 40, 10), banner("ZOE\u0301", render.Options{}, 40, 10))
}

func TestAnyOtherNameGetsAPlaque(t *testing.T) {
	for name, want := range map[string]string{"Иван": "Иван", "a\x1b[2J": "a?[2J", strings.Repeat("W", 40): "WWWW"} {
		assert.Contains(t, banner(name, render.Options{}, 60, 7).String(), want)
	}
}

func TestWithoutColoursLettersAreReverseVideo(t *testing.T) {
	g := banner("I", render.Options{Depth: render.NoColor, ASCII: true}, 20, 7)
	assert.True(t, g.At(10, 3).Reverse)
	assert.Empty(t, strings.TrimSpace(g.String()))
}

func TestABannerOverImagesIsPaintedWholeBetweenTheMargins(t *testing.T) {
	theme, cell := ui.NewTheme(render.Options{}), image.Pt(8, 16)
	for _, text := range []string{"3", "Náufragos", "Maria Eduarda"} {
		g := grid.New(80, 10)
		g.Fill(10, 2, 60, 8, grid.SeeThrough(0x000001))
		theme.Banner(g, g.Bounds(), theme.Strong.Say(text))
		var whole image.Rectangle
		pieces := g.Layout().Pieces(cell, func(title grid.Image) image.Rectangle {
			whole = title.Paint(cell).Rect
			return whole
		})
		require.Len(t, pieces, 1, text)
		assert.Equal(t, whole.Size(), pieces[0].Area.Size(), text)
	}
}
