package render

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// light returns a colour's red, green and blue in proportion to their energy.
func light(c grid.Color) (rgb [3]float64) {
	r, g, b := c.RGB()
	for i, level := range []uint8{r, g, b} {
		rgb[i] = math.Pow(float64(level)/255, 2.2)
	}
	return rgb
}

func contrast(a, b grid.Color) float64 {
	luminance := func(rgb [3]float64) float64 { return 0.2126*rgb[0] + 0.7152*rgb[1] + 0.0722*rgb[2] }
	return (luminance(light(a)) + 0.05) / (luminance(light(b)) + 0.05)
}

func themeOf(look sim.Look, options Options) theme {
	var s scene
	s.describe(&sim.View{Look: look}, options)
	return s.theme
}

func TestWhatMattersStandsOutByBrightnessAlone(t *testing.T) {
	for _, palette := range Palettes() {
		for _, depth := range []Depth{TrueColor, Colors256} {
			for _, look := range sim.Looks() {
				theme := themeOf(look, Options{Palette: palette, Depth: depth})
				signs := []grid.Color{theme.good, theme.ghost}
				for _, color := range slices.Concat(theme.players[:], theme.skins[:], signs) {
					assert.Greater(t, contrast(color, theme.water), 3.0, "%06x in %s at %s", color, palette, look)
					assert.Greater(t, contrast(color, theme.sheen), 2.5, "%06x in %s at %s", color, palette, look)
				}
			}
		}
	}
}

// Each matrix turns light into what one kind of colour-blind eye sees, roughly.
func TestColorBlindPlayersTellTheBoatsApart(t *testing.T) {
	eyes := map[string][3][3]float64{
		"protanope":   {{0.112, 0.888, 0}, {0.112, 0.888, 0}, {0.004, -0.004, 1}},
		"deuteranope": {{0.293, 0.707, 0}, {0.293, 0.707, 0}, {-0.022, 0.022, 1}},
	}
	for name, eye := range eyes {
		for _, palette := range Palettes() {
			players := Options{Palette: palette}.theme().players
			for i, first := range players {
				for _, second := range players[:i] {
					difference, a, b := 0.0, light(first), light(second)
					for _, row := range eye {
						difference += math.Abs(row[0]*(a[0]-b[0]) + row[1]*(a[1]-b[1]) + row[2]*(a[2]-b[2]))
					}
					assert.Greater(t, difference, 0.55, "%06x and %06x in %s, to a %s", first, second, palette, name)
				}
			}
		}
	}
}

func TestEveryColorOfAnIndexedThemeIsOneThatTheTerminalHas(t *testing.T) {
	for _, palette := range Palettes() {
		theme := Options{Palette: palette, Depth: Colors256}.theme()
		sets := slices.Concat(theme.players[:], theme.shades[:], theme.skins[:], theme.rocks[:], theme.ice[:])
		for _, look := range sim.Looks() {
			w := themeOf(look, Options{Palette: palette, Depth: Colors256}).waters
			sets = append(sets, w.deep, w.water, w.calm, w.shallow, w.wave, w.foam, w.sheen)
		}
		for _, color := range slices.Concat(sets, []grid.Color{
			theme.ghost,
			theme.planks, theme.surf, theme.weed, theme.vestAboard, theme.fog[0], theme.fog[1],
			theme.shadow, theme.gold, theme.hull, theme.paint, theme.rust, theme.cargo,
			theme.orange, theme.wood, theme.brown, theme.panel, theme.ink,
			theme.white, theme.grey, theme.dim, theme.good, theme.alarm,
		}) {
			r, g, b := color.RGB()
			step := func(level uint8) bool { return level <= 1 || level >= 95 && (level-95)%40 == 0 }
			grey := r == g && g == b && r%10 == 8
			assert.True(t, grey || step(r) && step(g) && step(b), "%06x in %s", color, palette)
		}
	}
}
