package art_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/art"
	"github.com/castaways/castaways/render/grid"
)

func TestOnlyNothingLooksLikeNothingOnAGauge(t *testing.T) {
	for value, want := range map[int]string{
		math.MinInt: "....", 0: "....", 1: "=...", 50: "==..", 51: "===.", 100: "====", math.MaxInt: "====",
	} {
		g := grid.New(4, 1)
		art.Pen{}.Gauge(value, 100, 4, grid.Style{}, grid.Style{}).Print(g, 0, 0, 4)
		assert.Equal(t, want+"\n", g.String(), "value %d", value)
	}
}

func TestALineStopsAtItsWidth(t *testing.T) {
	line := art.Line{{Text: "戦車"}, art.Text("bold", grid.Style{Bold: true}), {Text: "lost"}}
	g := grid.New(9, 1)
	assert.Equal(t, 12, line.Width())
	assert.Equal(t, 7, line.Print(g, 1, 0, 6))
	assert.Equal(t, " 戦車bo  \n", g.String())
	assert.True(t, g.At(5, 0).Bold)
}
