package grid_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/render/grid"
)

func TestABlendLiesBetweenItsTwoColours(t *testing.T) {
	const from, to grid.Color = 0x00ff40, 0xc80040
	for share, want := range map[float64]grid.Color{-1: from, 0: from, 0.25: 0x32bf40, 1: to, 2: to} {
		assert.Equal(t, want, from.Blend(to, share), "share %v", share)
	}
	assert.NotEqual(t, grid.Default, grid.Color(0x000100).Blend(0x010000, 0.5), "black is a colour")
}
