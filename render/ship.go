package render

import (
	"image"
	"math"
	"strings"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
)

// The Asimov from the side, a letter to a pixel: see shipColor. Its name goes on the last two
// rows of the hull. A digit is the head of somebody who stands there once so many are on deck.
var (
	largeShip = grid.NewSprite(`
.....hhh......w.....
.....rrr......ww....
.....hhh......w.w...
...pppppppp...w..w..
...pbpbpbpp...w...w.
..pppppppppp..w....w
97pbppbppbpp31w24568
..pppppppppp..w.....
pppppppppppppppppppp
hhhhhhhhhhhhhhhhhfhh
hhhhhhhhhhhhhhhhhhh.
.hhhhhhhhhhhhhhhhh..
..rrrrrrrrrrrrrrr...
.f.ffff.fffff.ff.f..`)
	mediumShip = grid.NewSprite(`
...hh...w...
...rr...ww..
..pppp..w.w.
..pbpb..w..w
8ppppp31w246
.ppppp..w...
hhhhhhhhhhhh
hhhhhhhhhhh.
.rrrrrrrrr..
.ff.fff.ff..`)
	smallShip = grid.NewSprite(`
..h...w..
..r...ww.
8ppp31w57
.pbp..w..
hhhhhhhhh
hhhhhhhh.
.rrrrrr..
.ff.ff.f.`)
)

const (
	// The radii, in pixels, for which the sprites are drawn.
	largeShipRadius, mediumShipRadius, smallShipRadius = 8.3, 5, 3.5

	// shipOverhang is how far her bow and stern stand out of the disc that collides, in radii.
	shipOverhang = 0.2
)

// The Asimov in text. Its name goes on the last line, whose spaces are solid.
var (
	largeTextShip = grid.NewSprite(`
..__.....|...
._||_...-+-..
|oooo|.[][][]
\           /`)
	smallTextShip = grid.NewSprite(`
._||_...|.
|oooo|[][]
\        /`)
)

const (
	maxTextShipRadius = 9 // pixels; text cannot grow, so beyond this a deck shows the size

	ticksPerPuff = 24
)

func (c *canvas) drawShip() {
	radius := c.view.Ship.Radius * c.zoom()
	if radius <= 0 {
		return
	}
	small := radius < (smallShipRadius+mediumShipRadius)/2
	switch {
	case c.pixels && small:
		c.drawPixelShip(smallShip, min(radius/smallShipRadius+0.3, 1))
	case c.pixels && radius < (mediumShipRadius+largeShipRadius)/2:
		c.drawPixelShip(mediumShip, 1)
	case c.pixels:
		// Growing by halves keeps the pixels fairly even.
		c.drawPixelShip(largeShip, max(math.Round(2*radius/largeShipRadius)/2, 1))
	case small:
		c.drawTextShip(smallTextShip)
	default:
		if radius > maxTextShipRadius {
			for p := range c.disc(c.view.Ship) {
				c.speck(p, c.dim, string(shipGlyph))
			}
		}
		c.drawTextShip(largeTextShip)
	}
}

func (c *canvas) drawPixelShip(ship grid.Sprite, zoom float64) {
	width, height := ship.Size()
	wide, tall := round(float64(width)*zoom), round(float64(height)*zoom)
	corner := c.pixel(c.view.Ship.Centre).Add(image.Pt(-wide/2, -tall/2))
	// The name is text, so the hull under it must fill a whole row of cells.
	const rowsFromNameDown = 4
	nameTop := corner.Y + round(float64(height-rowsFromNameDown)*zoom)
	corner.Y -= nameTop & 1
	isPresent := func(letter byte) bool { return '1' <= letter && int(letter-'0') <= c.onDeck() }
	for p := range grid.Points(c.sea.Intersect(grid.Rect(corner.X, corner.Y, wide, tall))) {
		x, y := (p.X-corner.X)*width/wide, (p.Y-corner.Y)*height/tall
		switch letter := ship[y][x]; {
		case letter > '9':
			c.plot(p, c.shipColor(letter))
		case isPresent(letter):
			c.plot(p, c.skins[x%len(c.skins)])
		case y > 0 && isPresent(ship[y-1][x]):
			c.plot(p, [...]grid.Color{c.orange, c.cargo}[x%2]) // a life vest, or a blanket
		}
	}
	if wide > len(shipName)+2 {
		c.writeOver(image.Pt(corner.X+wide/2, nameTop), grid.Style{Fg: c.paint, Bg: c.hull, Bold: true}.Say(shipName))
	}
}

func (c *canvas) shipColor(letter byte) grid.Color {
	const letters = "hprwbf"
	colors := [len(letters)]grid.Color{c.hull, c.paint, c.rust, c.wood, c.wave, c.foam}
	return colors[strings.IndexByte(letters, letter)]
}

// drawSmoke trails puffs from the funnel.
func (c *canvas) drawSmoke() {
	ship := c.view.Ship
	if !c.pixels || ship.Radius <= 0 {
		return
	}
	funnel := toward(c.pixel(ship.Centre), physics.Vec{X: -0.5, Y: -1.15}.Scale(ship.Radius*c.zoom()))
	beat := int(c.view.Tick / ticksPerPuff)
	for age := range 5 {
		if noise(beat-age, 0, 5) < 0.75 {
			color := c.grey
			if age > 1 {
				color = c.wave
			}
			c.onWater(funnel.Add(image.Pt(-age, -(age+1)/2)), color, "")
		}
	}
}

func (c *canvas) drawTextShip(ship grid.Sprite) {
	width, height := ship.Size()
	corner := c.pixel(c.view.Ship.Centre).Add(image.Pt(-width/2, 1-height))
	for p, letter := range ship.Letters() {
		style := grid.Style{Fg: c.paint, Bold: true}
		switch letter {
		case '.':
			continue
		case ' ':
			style = c.label(c.paint)
		case '[', ']':
			style.Fg = c.cargo
		}
		c.put(corner.Add(image.Pt(p.X, p.Y*pixelsPerRow)), ship[p.Y][p.X:p.X+1], style)
	}
	c.writeOver(corner.Add(image.Pt(width/2, (height-1)*pixelsPerRow)), c.label(c.paint).Say(shipName))
}

// drawZone calms the water round the Asimov.
func (c *canvas) drawZone() {
	if c.zone.Radius <= 0 {
		return
	}
	for p := range c.disc(c.zone) {
		if c.pixels {
			c.onWater(p, c.calm, "")
		} else if !c.grid.At(cellOf(p)).Bold {
			c.put(p, " ", grid.Style{Bg: c.calm})
		}
	}
}

// onDeck returns how many of the rescued are drawn. The first few count singly, and later ones for more.
func (c *canvas) onDeck() int { return min(int(math.Sqrt(1.5*float64(c.rescued))), 9) }
