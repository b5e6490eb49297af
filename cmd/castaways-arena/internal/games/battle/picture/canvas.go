package picture

import "github.com/castaways/castaways/render/grid"

// canvas is the part of a grid that the scene is painted on. It counts in pixels.
type canvas struct {
	grid               *grid.Grid
	top, width, height int
}

func (c canvas) fill(left, top, width, height int, color grid.Color) {
	for y := max(top, 0); y < min(top+height, c.height); y++ {
		for x := left; x < left+width; x++ {
			c.grid.Plot(x, c.top+y, color)
		}
	}
}
