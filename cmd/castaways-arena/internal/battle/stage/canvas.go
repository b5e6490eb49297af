package stage

import "github.com/castaways/castaways/render/grid"

// canvas is a picture with two pixels to a cell.
type canvas struct {
	width, height int
	pixels        []grid.Color
}

func newCanvas(width, height int) canvas {
	return canvas{width, height, make([]grid.Color, width*height)}
}

func (c canvas) fill(left, top, width, height int, color grid.Color) {
	for y := max(top, 0); y < min(top+height, c.height); y++ {
		for x := max(left, 0); x < min(left+width, c.width); x++ {
			c.pixels[y*c.width+x] = color
		}
	}
}

func (c canvas) copyTo(g *grid.Grid, top int) {
	for y := 0; y < c.height; y += 2 {
		for x := range c.width {
			style := grid.Style{Fg: c.pixels[y*c.width+x], Bg: c.pixels[(y+1)*c.width+x]}
			g.Set(x, top+y/2, grid.Cell{Glyph: "▀", Style: style})
		}
	}
}
