package render

import (
	"image"
	"strings"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	ticksPerWave = 45 // of an arm
	// From this many pixels per unit there is room for foam, and for a larger figure.
	foamZoom, largeZoom = 0.85, 1.55
)

func (c *canvas) drawSwimmers() {
	for swimmer := range c.swimmers {
		c.drawPassengerFigure(swimmer)
		if swimmer.Captain {
			c.drawCap(c.pixel(swimmer.Position))
		}
	}
}

// drawVests comes after the heads and the boats, so that neither hides a swimmer.
// A hull is longer than its disc, and can lie over somebody whom it has not reached.
func (c *canvas) drawVests() {
	for swimmer := range c.swimmers {
		c.plotBehind(c.pixel(swimmer.Position), c.vest(swimmer))
	}
}

func (c *canvas) drawTextSwimmers() {
	for swimmer := range c.swimmers {
		c.drawTextPassenger(swimmer)
	}
}

// drawCap makes a swimmer the captain.
func (c *canvas) drawCap(at image.Point) {
	if c.zoom() < largeZoom {
		c.fill(grid.Rect(-1, -2, 3, 1).Add(at), c.white)
		c.fill(grid.Rect(-1, 0, 3, 1).Add(at), c.gold)
	} else {
		c.fill(grid.Rect(-1, -4, 4, 2).Add(at), c.white)
	}
}

// vest is dull on someone who cannot be picked up yet.
func (c *canvas) vest(passenger sim.Passenger) grid.Color {
	switch {
	case passenger.Spilled:
		return c.foam
	case passenger.Captain:
		return c.gold
	case c.pixels:
		return c.orange
	}
	return c.white
}

// drawPassengerFigure draws what surrounds a life vest: a head, and ripples if there is room.
func (c *canvas) drawPassengerFigure(passenger sim.Passenger) {
	at, skin := c.pixel(passenger.Position), c.skins[uint(passenger.ID)%uint(len(c.skins))]
	zoom := c.zoom()
	if zoom >= foamZoom {
		c.onWater(at.Add(image.Pt(-1, 0)), c.foam, "")
		c.onWater(at.Add(image.Pt(1, 0)), c.foam, "")
	}
	c.plotBehind(at.Add(image.Pt(0, -1)), skin)
	if zoom < largeZoom {
		return
	}
	c.fill(grid.Rect(0, -3, 2, 1).Add(at), c.brown)
	c.fill(grid.Rect(0, -2, 2, 2).Add(at), skin)
	c.fill(grid.Rect(-1, 0, 4, 1).Add(at), c.vest(passenger))
	c.fill(grid.Rect(-1, 1, 4, 1).Add(at), c.wave)
	if waving := (int(c.view.Tick)+17*int(passenger.ID))/ticksPerWave%3 == 0; waving {
		c.plotBehind(at.Add(image.Pt(3, -1)), skin)
	}
}

// drawTextPassenger takes the nearest cell that holds nothing of note, or
// failing that, nobody else.
func (c *canvas) drawTextPassenger(passenger sim.Passenger) {
	isPlain := func(cell grid.Cell) bool { return !cell.Bold && cell.Style != c.label(cell.Bg) }
	isVacant := func(cell grid.Cell) bool { return !strings.ContainsAny(cell.Glyph, passengerGlyphs+captainGlyph) }
	at, found := c.findCell(passenger, isPlain)
	if !found {
		at, _ = c.findCell(passenger, isVacant)
	}
	c.put(at, passengerGlyph(passenger), grid.Style{Fg: c.vest(passenger), Bg: c.deep, Bold: true})
}

// nearestFirst are the steps to a cell itself, and to the eight around it.
var nearestFirst = [...]image.Point{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}

// findCell searches a passenger's own cell and then the eight around it.
func (c *canvas) findCell(passenger sim.Passenger, free func(grid.Cell) bool) (at image.Point, found bool) {
	home := c.pixel(passenger.Position)
	for _, step := range nearestFirst {
		if at := home.Add(image.Pt(step.X, step.Y*pixelsPerRow)); at.In(c.sea) && free(c.grid.At(cellOf(at))) {
			return at, true
		}
	}
	return home, false
}
