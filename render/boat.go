package render

import (
	"cmp"
	"image"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// drawBoats draws all that surrounds the hulls first and their numbers last, so that no neighbour hides a boat.
func (c *canvas) drawBoats() {
	for _, f := range c.figures() {
		if f.ghost {
			c.drawGhost(&f)
		} else if c.pixels {
			for p := range grid.Points(f.bounds()) {
				if f.part(p) == shadow {
					c.plotBehind(p, c.ink)
				}
			}
			if !f.crowded {
				c.drawOars(&f)
			}
		}
	}
	for _, f := range c.figures() {
		switch {
		case f.ghost:
			continue
		case c.pixels:
			c.drawHull(&f)
		case f.dimmed:
			c.drawTextBoat(&f, grid.Style{Fg: f.color, Bold: true})
		default:
			c.drawTextBoat(&f, c.label(f.color))
		}
	}
	for _, f := range c.figures() {
		if c.pixels && c.numbered && !f.ghost {
			c.put(f.rower(), nthGlyph("1234", int(f.player)), grid.Style{Fg: c.ink, Bg: f.paint(), Bold: true})
		}
	}
}

// drawGhost shows the bare outline of a boat from another round.
func (c *canvas) drawGhost(f *figure) {
	if !c.pixels {
		c.writeOver(c.textCentre(f), grid.Style{Fg: f.color}.Say(":   :"))
		return
	}
	for p := range grid.Points(c.sea.Intersect(f.bounds())) {
		if part := f.part(p); part == rim || part == bow {
			c.onWater(p, f.color, "")
		}
	}
}

// drawTextBoat shows the load between the player's own brackets, and an arrow for a bow.
func (c *canvas) drawTextBoat(f *figure, style grid.Style) {
	const openings, closings = "([{|", ")]}|" // by player
	var b lineBuilder
	b.add(style, nthGlyph(openings, int(f.player)), " ")
	b.addNumber(style, f.Aboard)
	if f.Aboard < 10 {
		b.add(style, " ")
	}
	b.add(style, nthGlyph(closings, int(f.player)))
	centre := c.textCentre(f)
	c.writeOver(centre, b.line()...)

	// The bow has a cell of its own for each of the sixteen headings.
	columns := [sim.Headings]int{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1}
	rows := cmp.Compare(f.ahead.Y, 0)
	arrow := nthGlyph(c.either("↑↑↗→→→↘↓↓↓↙←←←↖↑", `^^/>>>\vvv/<<<\^`), int(f.Heading))
	c.put(centre.Add(image.Pt(columns[f.Heading], rows*pixelsPerRow)), arrow, style)
}
