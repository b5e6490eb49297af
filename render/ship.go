package render

import (
	"math"
	"slices"
	"strings"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// The Asimov from the side, a letter to a pixel: see shipColor. Its name goes
// on the last two rows of the hull.
const (
	largeShip = `
.....hhh.......w.......
.....rrr.......w....w..
.....hhh.......w...ww..
...pppppppp....w..w.f..
...pbpbpbpp....w.w..f..
..pppppppppp...ww...o..
..pbppbppbpp.ccwoo.....
p.pppppppppp.ccwoocc.pp
ppppppppppppppppppppppp
hhhhhhhhhhhhhhhhhhhhfhh
hhhhhhhhhhhhhhhhhhhhhh.
.hhhhhhhhhhhhhhhhhhhh..
..rrrrrrrrrrrrrrrrrr...
ff.ffff.fffff.fff.ff.f.
`
	mediumShip = `
....hh....w....
....rr....w..w.
...pppp...w.w..
..pbpbpp..ww...
..pppppp.cwoo..
pppppppppcwoopp
hhhhhhhhhhhhhhh
.hhhhhhhhhhhhh.
.rrrrrrrrrrrr..
f.fff.ffff.ff.f
`
	smallShip = `
...h...w...
...r...w.w.
.ppppp.ww..
.pbpbpcwoo.
hhhhhhhhhhh
.hhhhhhhhh.
.rrrrrrrr..
f.ff.fff.f.
`
	// The radii, in pixels, for which the sprites are drawn.
	largeShipRadius, mediumShipRadius, smallShipRadius = 7.5, 5, 3.5
)

// The Asimov in text. Its name goes on the last line, whose spaces are solid.
const (
	largeTextShip = `
..__.....|...
._||_...-+-..
|oooo|.[][][]
\           /
`
	smallTextShip = `
._||_...|.
|oooo|[][]
\        /
`
	maxTextShipRadius = 9 // pixels; text cannot grow, so beyond this a deck shows the size
)

const (
	ticksPerPuff     = 24
	buoys            = 16
	ticksPerBuoyStep = 90
)

// sprite is a picture in a string: lines of equal length, each after a newline.
type sprite string

func (s sprite) size() (width, height int) {
	width = strings.IndexByte(string(s[1:]), '\n')
	return width, (len(s) - 1) / (width + 1)
}

// at returns the letter at x, y; a dot is a hole.
func (s sprite) at(x, y int) string {
	width, _ := s.size()
	return string(s[1+y*(width+1)+x:][:1])
}

func (s *scene) drawShip() {
	radius := s.view.Ship.Radius * s.zoom()
	small := radius < (smallShipRadius+mediumShipRadius)/2
	switch {
	case radius <= 0:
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

func (s *scene) drawPixelShip(ship sprite, zoom float64) {
	width, height := ship.size()
	wide, tall := round(float64(width)*zoom), round(float64(height)*zoom)
	corner := s.pixel(s.view.Ship.Centre).add(-wide/2, -tall/2)
	// The name is text, so the hull under it must fill a whole row of cells.
	const rowsFromNameDown = 4
	nameTop := corner.y + round(float64(height-rowsFromNameDown)*zoom)
	corner.y -= nameTop & 1
	for p := range s.sea.overlap(box{corner, corner.add(wide-1, tall-1)}).points {
		if letter := ship.at((p.x-corner.x)*width/wide, (p.y-corner.y)*height/tall); letter != "." {
			s.plot(p, s.shipColor(letter))
		}
	}
	if wide > len(shipName)+2 {
		s.write(point{corner.x + wide/2, nameTop}, say(shipName), grid.Style{Fg: s.paint, Bg: s.hull, Bold: true})
	}
	s.drawSmoke(corner.add(wide*3/10, -1))
}

func (s *scene) shipColor(letter string) grid.Color {
	const letters = "hprwcobf"
	colors := [len(letters)]grid.Color{s.hull, s.paint, s.rust, s.wood, s.cargo, s.orange, s.wave, s.foam}
	return colors[strings.Index(letters, letter)]
}

// drawSmoke trails puffs from the funnel.
func (s *scene) drawSmoke(funnel point) {
	beat := int(s.view.Tick / ticksPerPuff)
	for age := range 5 {
		if noise(beat-age, 0, 5) < 0.75 {
			color := s.grey
			if age > 1 {
				color = s.wave
			}
			s.plot(funnel.add(-age, -(age+1)/2), color)
		}
	}
}

func (s *scene) drawTextShip(ship sprite) {
	width, height := ship.size()
	corner := s.pixel(s.view.Ship.Centre).add(-width/2, 1-height)
	for p := range (box{last: point{width - 1, height - 1}}).points {
		glyph, style := ship.at(p.x, p.y), grid.Style{Fg: s.paint, Bold: true}
		switch glyph {
		case ".":
			continue
		case " ":
			style = s.label(s.paint)
		case "[", "]":
			style.Fg = s.cargo
		}
		s.put(corner.add(p.x, p.y*pixelsPerRow), glyph, style)
	}
	s.write(corner.add(width/2, (height-1)*pixelsPerRow), say(shipName), s.label(s.paint))
}

// unloadingZone returns where the middle of a boat must be to unload.
func (s *scene) unloadingZone() sim.Circle {
	rules := &s.view.Rules
	return sim.Circle{Centre: s.view.Ship.Centre, Radius: s.view.Ship.Radius + rules.Rescue.UnloadRange + rules.Boat.Radius}
}

// drawUnloadingZone calms the water round the Asimov, and circles it with
// buoys while there is anyone to bring there.
func (s *scene) drawUnloadingZone() {
	if len(s.view.Boats) == 0 {
		return
	}
	zone := s.unloadingZone()
	for p := range s.disc(zone) {
		if s.pixels {
			s.plot(p, s.calm)
		} else {
			s.put(p, " ", grid.Style{Bg: s.calm})
		}
	}
	if slices.ContainsFunc(s.view.Boats, func(boat sim.Boat) bool { return boat.Aboard > 0 }) {
		turn := float64(s.view.Tick%ticksPerBuoyStep) / ticksPerBuoyStep
		s.drawRing(zone, buoys, turn, s.good, s.either("·", ":"))
	}
}
