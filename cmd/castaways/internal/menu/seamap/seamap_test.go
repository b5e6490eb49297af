package seamap_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/castaways/castaways/cmd/castaways/internal/menu/seamap"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
)

func TestTheSelectedStopAndItsStarsAreAlwaysInView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(60, 140).Draw(t, "width"), rapid.IntRange(20, 36).Draw(t, "height")
		m := seamap.Map{Stops: make([]seamap.Stop, rapid.IntRange(1, 24).Draw(t, "stops")), Boats: 2, Rows: height - 10}
		m.Selected = rapid.IntRange(0, len(m.Stops)-1).Draw(t, "selected")
		m.Stops[m.Selected] = seamap.Stop{Stars: 2, Open: true}
		g := grid.New(width, height)
		m.Draw(g, render.Options{Style: rapid.SampledFrom(render.Styles()).Draw(t, "style")})

		var reversed strings.Builder
		for y := range m.Rows {
			for _, cell := range g.Row(y) {
				if cell.Reverse {
					reversed.WriteString(cell.Glyph)
				}
			}
		}
		assert.Equal(t, fmt.Sprintf(" %d ", m.Selected+1), reversed.String())
		assert.Contains(t, strings.Join(strings.Split(g.String(), "\n")[:m.Rows], "\n"), "★★·")
	})
}
