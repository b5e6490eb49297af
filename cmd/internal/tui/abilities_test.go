package tui_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/render/grid"
)

func TestOnlyZeroLooksEmptyOnABar(t *testing.T) {
	for value, want := range map[int]string{
		math.MinInt: "....", 0: "....", 1: "=...", 50: "==..", 51: "===.", 100: "====", math.MaxInt: "====",
	} {
		bar := tui.Abilities{}.Bar(value, 100, 4, grid.Style{}, grid.Style{})
		assert.Equal(t, want, bar.String(), "value %d", value)
	}
}
