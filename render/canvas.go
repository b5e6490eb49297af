package render

import (
	"image"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// canvas is a scene on its way to a grid. The pixel and the text style are
// both laid out in pixels, two to a cell, and share all that they can.
type canvas struct {
	scene
	projection
	grid          *grid.Grid
	columns, rows int
	pixels        bool
	graphics      bool // it is only laid out here, and a collage draws it

	hulls  [sim.MaxBoats + 1]figure // by vessel
	labels labels
}

func newCanvas(g *grid.Grid, view *sim.View, options Options, topRow int) canvas {
	graphics := options.Graphics() && len(view.Passengers) <= maxPlacedSwimmers
	tall := 1.0
	if graphics {
		tall = float64(options.Cell.Y) / float64(pixelsPerRow*options.Cell.X)
		options.Depth = TrueColor // which images have, whatever the cells do
	}
	c := canvas{grid: g, projection: fit(g, view.Rules.Sea, topRow, tall), pixels: options.pixels()}
	c.columns, c.rows = g.Size()
	c.graphics = graphics
	c.framed = topRow > 0
	c.describe(view, options)
	for i, v := range c.vessels() {
		c.hulls[i] = c.figure(v)
	}
	if c.pixels {
		c.makeRoom()
	}
	return c
}

// figures returns the vessels as they lie on the grid.
func (c *canvas) figures() []figure { return c.hulls[:c.afloat] }

// drawStill covers the whole grid with what does not move.
func (c *canvas) drawStill() {
	c.drawWater()
	if !c.isUnderWay() {
		c.drawZone()
	}
	c.drawReefs()
	if !c.isUnderWay() {
		c.drawShip()
	}
}

// drawSea adds all that moves, from back to front.
func (c *canvas) drawSea() {
	for i, f := range c.figures() {
		c.fleet[i] = f.vessel // so that marks start from the hulls as they are drawn
	}
	if c.isUnderWay() {
		c.drawZone()
	}
	c.drawWaves()
	c.drawRain()
	c.drawSurf()
	c.waterMarks(c.drawMark)
	c.drawIcebergs()
	c.drawRafts()
	c.drawFog()
	if c.isUnderWay() || c.weather.foggy {
		c.drawShip()
	}
	c.drawSmoke()
	c.drawLightning()
	c.topMarks(c.drawMark)
	if c.pixels {
		c.drawSwimmers()
		c.drawBoats()
		c.drawVests()
	} else { // in text they step aside for the boats
		c.drawLegend()
		c.drawBoats()
		c.drawTextSwimmers()
	}
}

// drawRound adds the sea, its labels and the status row.
func (c *canvas) drawRound() {
	c.drawSea()
	c.placeLabels()
	c.drawLabels()
	c.drawStatus()
	c.shake()
}

// shake moves the rows of the sea sideways by the jolt.
func (c *canvas) shake() {
	by := round(c.jolt.X * max(c.scale.X, 0.7))
	for row := c.sea.Min.Y / pixelsPerRow; by != 0 && row < c.rows && c.columns > max(by, -by); row++ {
		cells := c.grid.Row(row)
		copy(cells[max(by, 0):], cells[max(-by, 0):])
	}
}

// cell returns the cell that holds a pixel of the sea, or else nil.
func (c *canvas) cell(p image.Point) *grid.Cell {
	if row := c.grid.Row(p.Y / pixelsPerRow); p.In(c.sea) && 0 <= p.X && p.X < len(row) {
		return &row[p.X]
	}
	return nil
}

// plot colours one pixel of the sea. It wipes any text from the pixel's cell.
func (c *canvas) plot(p image.Point, color grid.Color) {
	if p.In(c.sea) {
		c.grid.Plot(p.X, p.Y, color)
	}
}

// plotBehind is plot for what matters less than text.
func (c *canvas) plotBehind(p image.Point, color grid.Color) {
	if cell := c.cell(p); cell != nil && !cell.IsText() {
		cell.SetPixel(p.Y, color)
	}
}

// fill is plotBehind for an area.
func (c *canvas) fill(area image.Rectangle, color grid.Color) {
	for p := range grid.Points(area) {
		c.plotBehind(p, color)
	}
}

// put sets the cell that holds a pixel of the sea. A style without a background
// keeps the one that is there.
func (c *canvas) put(p image.Point, glyph string, style grid.Style) {
	if p.In(c.sea) {
		c.grid.Overlay(p.X, p.Y/pixelsPerRow, glyph, style)
	}
}

// speck draws the smallest thing there is: a pixel, or in text a glyph if it has one.
func (c *canvas) speck(p image.Point, color grid.Color, glyph string) {
	if c.pixels {
		c.plotBehind(p, color)
	} else if glyph != "" {
		c.put(p, glyph, grid.Style{Fg: color})
	}
}

// onWater is speck for what must not cover a reef, or anything else that is solid.
func (c *canvas) onWater(p image.Point, color grid.Color, glyph string) {
	cell := c.cell(p)
	if cell == nil {
		return
	}
	if !c.pixels {
		if !cell.Bold && !cell.Reverse && (cell.Bg == c.deep || cell.Bg == c.calm) {
			c.speck(p, color, glyph)
		}
		return
	}
	if cell.IsText() {
		return
	}
	switch cell.Pixel(p.Y) {
	case c.water, c.deep, c.calm, c.shallow, c.wave, c.foam, c.sheen, c.fog[0], c.fog[1]:
		cell.SetPixel(p.Y, color)
	}
}
