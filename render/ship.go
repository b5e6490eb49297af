package render

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// The Asimov from the side, a letter to a pixel: see shipColor. Its name goes
// on the last two rows of the hull.
var (
	largeShip = grid.NewSprite(`
.....hhh.....w......
.....rrr.....w....w.
.....hhh.....w...ww.
...pppppppp..w..w.f.
...pbpbpbpp..w.w..f.
..pppppppppp.ww...o.
..pbppbppbpp.woo....
p.ppppppppppcwoocc.p
pppppppppppppppppppp
hhhhhhhhhhhhhhhhhfhh
hhhhhhhhhhhhhhhhhhh.
.hhhhhhhhhhhhhhhhh..
..rrrrrrrrrrrrrrr...
.f.ffff.fffff.ff.f..`)
	mediumShip = grid.NewSprite(`
....hh..w...
....rr..w.w.
...pppp.ww..
..pbpbp.w...
.ppppppcwoo.
pppppppcwoop
hhhhhhhhhhhh
hhhhhhhhhhh.
.rrrrrrrrr..
.ff.fff.ff..`)
	smallShip = grid.NewSprite(`
...h..w..
...r..ww.
.pppp.w..
.pbpbcwo.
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

	ticksPerPuff     = 24
	buoys            = 16
	ticksPerBuoyStep = 40
)

func (s *scene) drawShip(ship sim.Circle) {
	radius := ship.Radius * s.zoom()
	if radius <= 0 {
		return
	}
	small := radius < (smallShipRadius+mediumShipRadius)/2
	switch {
	case s.pixels && small:
		s.drawPixelShip(smallShip, min(radius/smallShipRadius+0.3, 1))
	case s.pixels && radius < (mediumShipRadius+largeShipRadius)/2:
		s.drawPixelShip(mediumShip, 1)
	case s.pixels:
		// Growing by halves keeps the pixels fairly even.
		s.drawPixelShip(largeShip, max(math.Round(2*radius/largeShipRadius)/2, 1))
	case small:
		s.drawTextShip(smallTextShip)
	default:
		if radius > maxTextShipRadius {
			for p := range s.disc(s.view.Ship) {
				s.speck(p, s.dim, string(shipGlyph))
			}
		}
		s.drawTextShip(largeTextShip)
	}
}

func (s *scene) drawPixelShip(ship grid.Sprite, zoom float64) {
	width, height := ship.Size()
	wide, tall := round(float64(width)*zoom), round(float64(height)*zoom)
	corner := s.pixel(s.view.Ship.Centre).Add(image.Pt(-wide/2, -tall/2))
	// The name is text, so the hull under it must fill a whole row of cells.
	const rowsFromNameDown = 4
	nameTop := corner.Y + round(float64(height-rowsFromNameDown)*zoom)
	corner.Y -= nameTop & 1
	for p := range grid.Points(s.sea.Intersect(grid.Rect(corner.X, corner.Y, wide, tall))) {
		if letter := ship[(p.Y-corner.Y)*height/tall][(p.X-corner.X)*width/wide]; letter != '.' {
			s.plot(p, s.shipColor(letter))
		}
	}
	if wide > len(shipName)+2 {
		s.writeOver(image.Pt(corner.X+wide/2, nameTop), grid.Style{Fg: s.paint, Bg: s.hull, Bold: true}.Say(shipName))
	}
}

func (s *scene) shipColor(letter byte) grid.Color {
	const letters = "hprwcobf"
	colors := [len(letters)]grid.Color{s.hull, s.paint, s.rust, s.wood, s.cargo, s.orange, s.wave, s.foam}
	return colors[strings.IndexByte(letters, letter)]
}

// drawSmoke trails puffs from the funnel.
func (s *scene) drawSmoke() {
	ship := s.view.Ship
	if !s.pixels || ship.Radius <= 0 {
		return
	}
	funnel := toward(s.pixel(ship.Centre), physics.Vec{X: -0.4, Y: -1.15}.Scale(ship.Radius*s.zoom()))
	beat := int(s.view.Tick / ticksPerPuff)
	for age := range 5 {
		if noise(beat-age, 0, 5) < 0.75 {
			color := s.grey
			if age > 1 {
				color = s.wave
			}
			s.onWater(funnel.Add(image.Pt(-age, -(age+1)/2)), color, "")
		}
	}
}

func (s *scene) drawTextShip(ship grid.Sprite) {
	width, height := ship.Size()
	corner := s.pixel(s.view.Ship.Centre).Add(image.Pt(-width/2, 1-height))
	for p, letter := range ship.Letters() {
		style := grid.Style{Fg: s.paint, Bold: true}
		switch letter {
		case '.':
			continue
		case ' ':
			style = s.label(s.paint)
		case '[', ']':
			style.Fg = s.cargo
		}
		s.put(corner.Add(image.Pt(p.X, p.Y*pixelsPerRow)), ship[p.Y][p.X:p.X+1], style)
	}
	s.writeOver(corner.Add(image.Pt(width/2, (height-1)*pixelsPerRow)), s.label(s.paint).Say(shipName))
}

// unloadingZone returns where the middle of a boat must be to unload. Without
// boats or a ship, its radius is zero.
func (s *scene) unloadingZone() sim.Circle {
	if s.boats == 0 || s.view.Ship.Radius <= 0 {
		return sim.Circle{}
	}
	zone := s.view.Ship
	zone.Radius += s.view.Rules.Rescue.UnloadRange + s.view.Rules.Boat.Radius
	return zone
}

// drawUnloadingZone calms the water round the Asimov.
func (s *scene) drawUnloadingZone(zone sim.Circle) {
	if zone.Radius <= 0 {
		return
	}
	for p := range s.disc(zone) {
		if s.pixels {
			s.onWater(p, s.calm, "")
		} else if !s.grid.At(cellOf(p)).Bold {
			s.put(p, " ", grid.Style{Bg: s.calm})
		}
	}
}

// drawBuoys circles the unloading zone while there is anyone to bring there.
func (s *scene) drawBuoys() {
	isLoaded := func(boat sim.Boat) bool { return boat.Aboard > 0 }
	if s.view.Ship.Radius > 0 && slices.ContainsFunc(s.view.Boats, isLoaded) {
		turn := float64(s.view.Tick/ticksPerBuoyStep%3) / 3
		s.drawRing(s.unloadingZone(), buoys, turn, s.good, s.either("·", ":"))
	}
}
