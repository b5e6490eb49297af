package render

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render/grid"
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

func TestWhatMattersStandsOutByBrightnessAlone(t *testing.T) {
	for _, palette := range Palettes() {
		for _, depth := range []Depth{TrueColor, Colors256} {
			theme := Options{Palette: palette, Depth: depth}.theme()
			for _, color := range append(theme.players[:], theme.coralTip, theme.good, theme.skins[0], theme.skins[1], theme.skins[2]) {
				assert.Greater(t, contrast(color, theme.water), 3.0, "%06x in %s", color, palette)
			}
		}
	}
}

// Red-green colour blindness leaves the axis from yellow to blue. The rare
// blue-yellow kind leaves the one from red to green.
func TestColorBlindPlayersTellTheBoatsApart(t *testing.T) {
	for _, palette := range Palettes() {
		players := Options{Palette: palette}.theme().players
		first, second := light(players[0]), light(players[1])
		assert.Greater(t, second[2]-first[2], 0.9, palette)
	}
	players := Options{}.theme().players
	assert.Greater(t, light(players[0])[0]-light(players[1])[0], 0.8)
}

func TestEveryColorOfAnIndexedThemeIsOneThatTheTerminalHas(t *testing.T) {
	for _, palette := range Palettes() {
		theme := Options{Palette: palette, Depth: Colors256}.theme()
		for _, color := range slices.Concat(theme.players[:], theme.shades[:], theme.skins[:], []grid.Color{
			theme.deep, theme.water, theme.calm, theme.shallow, theme.wave, theme.foam,
			theme.rock, theme.coralShade, theme.coral, theme.coralTip, theme.hull, theme.paint, theme.rust, theme.cargo,
			theme.orange, theme.wood, theme.brown, theme.panel, theme.ink, theme.white, theme.grey, theme.dim, theme.good, theme.alarm,
		}) {
			r, g, b := color.RGB()
			step := func(level uint8) bool { return level <= 1 || level >= 95 && (level-95)%40 == 0 }
			grey := r == g && g == b && r%10 == 8
			assert.True(t, grey || step(r) && step(g) && step(b), "%06x in %s", color, palette)
		}
	}
}
