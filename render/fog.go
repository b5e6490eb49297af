package render

import (
	"image"
	"math"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// drawFog covers all but the boats' lanterns. Solid things loom through it.
func (c *canvas) drawFog() {
	if !c.weather.foggy {
		return
	}
	reach := c.weather.lantern
	for y := c.sea.Min.Y; y < c.sea.Max.Y; y += pixelsPerRow {
		upper, lower := c.lanterns(y, reach), c.lanterns(y+1, reach)
		c.drawFogRow(y, &upper, &lower)
	}
	for obstacle := range c.view.Obstacles() {
		if obstacle.Kind == sim.ShipObstacle {
			continue // she is drawn in full, over the fog
		}
		for p := range c.disc(obstacle.Circle) {
			if light := c.lanterns(p.Y, reach); !light.shinesOn(p.X) {
				c.speck(p, c.shadow, "?")
			}
		}
	}
}

func (c *canvas) drawFogRow(y int, upper, lower *lights) {
	const wisp = 11 // pixels
	var fog grid.Cell
	for x := c.sea.Min.X; x < c.sea.Max.X; x++ {
		along := x + y*y*3 // each row's wisps start somewhere else
		if x == c.sea.Min.X || along%wisp == 0 {
			fog = c.fogCell(noise(along/wisp, y, 11))
		}
		switch litAbove, litBelow := upper.shinesOn(x), lower.shinesOn(x); {
		case !litAbove && !litBelow:
			c.grid.Set(x, y/pixelsPerRow, fog)
		case c.pixels && !litAbove:
			c.plot(image.Pt(x, y), c.fog[0])
		case c.pixels && !litBelow:
			c.plot(image.Pt(x, y+1), c.fog[0])
		}
	}
}

func (c *canvas) fogCell(chance float64) grid.Cell {
	switch {
	case !c.pixels:
		return grid.Cell{Glyph: c.either("░", string(fogGlyph)), Style: grid.Style{Fg: c.grey, Bg: c.deep}}
	case chance < 0.25:
		return grid.Halves(c.fog[1], c.fog[0])
	case chance < 0.5:
		return grid.Halves(c.fog[0], c.fog[1])
	}
	return grid.Halves(c.fog[0], c.fog[0])
}

// lights are the stretches of one row of pixels that the boats' lanterns reach.
type lights [sim.MaxBoats]struct{ from, until int }

func (l *lights) shinesOn(x int) bool {
	for _, lit := range l {
		if lit.from <= x && x < lit.until {
			return true
		}
	}
	return false
}

func (c *canvas) lanterns(y int, reach float64) (row lights) {
	south := c.place(image.Pt(0, y)).Y
	for i := range c.boats {
		boat := &c.view.Boats[i]
		if away := south - boat.Position.Y; math.Abs(away) < reach && !boat.Out {
			half := math.Sqrt(reach*reach - away*away)
			row[i].from = c.sea.Min.X + round((boat.Position.X-half)*c.scale.X)
			row[i].until = c.sea.Min.X + round((boat.Position.X+half)*c.scale.X)
		}
	}
	return row
}
