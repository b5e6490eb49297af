package art

import (
	"image"
	"math"

	"github.com/castaways/castaways/physics"
)

// Ship is the Asimov. She is a paddle steamer, whose wheels fill out the disc that collides.
type Ship struct {
	Stage
	Radius float64
	Name   string
	West   bool // her bow points that way, and else east
	Lit    bool // her lamps burn
}

// The heights of her decks, how far her ends reach and half her width, in radii.
// Only the tip of her bow stands out of the disc, by less than a lifebuoy does from its swimmer.
const (
	mainDeck, boatDeck = 0.2, 0.4
	shipBow, shipStern = 1.16, 1.04
	shipBeam           = 0.58
)

func (s Ship) pen(cell image.Point) pen { return s.onSea(cell, s.Radius, 1.9).floodlit() }

func (s Ship) facing() float64 {
	if s.West {
		return -1
	}
	return 1
}

// Paint implements [grid.Image].
func (s Ship) Paint(cell image.Point) *image.RGBA {
	p := s.pen(cell).scaled(s.facing(), 1).at(xy(0, 0.08))
	hull := trace(28, func(t float64) vec {
		x := lerp(shipBow, -shipStern, math.Sin(t*math.Pi/2))
		if x > 0.1 {
			return xy(shipBeam*(1-math.Pow((x-0.1)/(shipBow-0.1), 2.5)), x)
		}
		return xy(shipBeam*math.Sqrt(max(1-math.Pow((0.1-x)/(shipStern+0.1), 3.4), 0)), x)
	}).mirrored().mapped(func(v vec) vec { return xy(v.Y, v.X) })
	wheels := box(-0.52, -0.86, 0.44, 0.84, 0.16)
	p.cast(0.16).soft(shadow.thin(0.5), 0.1, hull, wheels.scaled(1, -1))
	p.shining().fill(paint(s.Foam).thin(0.75), hull.outline(0.11))
	p.shining().fill(paint(s.Foam).thin(0.75), wheels.outline(0.09))

	s.paddleBox(p.at(xy(-0.04, -0.56)))
	p.fill(red.darker(0.15), hull)
	extrude(p.raised(0.05), navy, mainDeck-0.05, hull)
	for _, point := range hull {
		if point.Y > 0.2 && math.Abs(point.X) > 0.55 && point.X > 0.1-shipStern {
			p.raised(0.11).shining().fill(gold.lighter(0.4), disc(point.X, point.Y, 0.02))
		}
	}
	deck := p.raised(mainDeck)
	deck.fill(cream, hull)
	deck.model(paint(0xdcae72), hull.scaled(0.955, 0.91))
	for _, width := range [...]float64{0.15, 0.42, 0.68} {
		deck.fill(wood.darker(0.3).thin(0.4), hull.scaled(0.95, width).outline(0.012))
	}
	s.cabin(deck)
	s.paddleBox(p.at(xy(-0.04, 0.84)))
	p.at(xy(-0.04, 0.755)).scaled(s.facing(), 1).zoomed(0.215).write(cream, s.Name)
	s.rigging(deck)
	return p.done()
}

// extrude paints the walls of something that stands on an outline.
func extrude(p pen, color ink, height float64, outline shape) {
	steps := int(height*p.size()/1.5) + 1
	for i := range steps + 1 {
		p.raised(height*float64(i)/float64(steps)).fill(color, outline)
	}
}

// paddleBox paints the housing of a wheel, whose near side stands at the origin.
func (Ship) paddleBox(p pen) {
	arch := arc(1, -0.25, 0.25).scaled(0.5, 0.26).moved(0, -0.14)
	p.fill(navy, arch.moved(0, -0.2).outline(0.03))
	extrude(p, cream, 0.2, arch)
	p.fill(cream.darker(0.2), arch.scaled(0.97, 1).moved(0, -0.1)[:len(arch)].stroke(0.012))
	p.model(red, arch)
	for i := range 7 {
		ray := polar(1, (float64(i)-3)/15)
		p.fill(gold, line(0.022, ray.X*0.14, ray.Y*0.07-0.19, ray.X*0.4, ray.Y*0.17-0.19))
	}
	p.fill(navy, box(-0.53, -0.2, 0.53, 0.02, 0.04))
}

// cabin paints the deckhouse, with the bridge and the funnels on its roof.
func (s Ship) cabin(deck pen) {
	house, glass := box(-0.5, -0.25, 0.46, 0.23, 0.1), paint(0x27507a)
	windows := deck
	if s.Lit {
		glass, windows = gold.lighter(0.3), deck.shining()
	}
	deck.cast(0.09).soft(shadow.thin(0.45), 0.05, house)
	extrude(deck, cream.darker(0.16), boatDeck-mainDeck, house)
	for i := range 6 {
		x := -0.37 + 0.14*float64(i)
		windows.fill(glass, box(x-0.04, 0.1, x+0.04, 0.19, 0.015))
	}
	roof := deck.raised(boatDeck - mainDeck)
	roof.fill(white, house)
	roof.model(paint(0x6db3ae), house.scaled(0.94, 0.86))
	bridge := box(0.22, -0.19, 0.44, 0.17, 0.05)
	extrude(roof, wood.darker(0.15), 0.12, bridge)
	windows.raised(boatDeck-mainDeck).fill(glass, box(0.26, 0.07, 0.4, 0.14, 0.01))
	roof.raised(0.12).model(white, bridge)
	for _, x := range funnels {
		funnel := roof.at(xy(x, 0.03))
		mouth := oval(0, 0, 0.125, 0.09)
		funnel.level().soft(shadow.thin(0.35), 0.03, line(0.2, 0, 0, 0.2, 0.14))
		band := func(color ink, from, to float64) {
			funnel.model(color, mouth.moved(-0.1*from, -from), mouth.moved(-0.1*to, -to),
				poly(-0.125-0.1*to, -to, 0.125-0.1*to, -to, 0.125-0.1*from, -from, -0.125-0.1*from, -from))
		}
		band(red, 0, 0.36)
		band(cream, 0.36, 0.42)
		band(navy, 0.42, funnelHeight)
		funnel.fill(paint(0x07080f), mouth.scaled(0.72, 0.66).moved(-0.1*funnelHeight, -funnelHeight))
	}
}

var funnels = [...]float64{-0.29, 0.03}

const funnelHeight = 0.56

// rigging paints the masts, and the flags that she is dressed with.
func (s Ship) rigging(deck pen) {
	fore, aft := xy(0.66, -0.78), xy(-0.78, -0.5)
	deck.fill(shadow.thin(0.25), line(0.035, fore.X, 0, fore.X+0.25*s.facing(), 0.25))
	deck.fill(wood.darker(0.45), line(0.04, fore.X, 0, fore.X, fore.Y), line(0.03, aft.X+0.04, 0, aft.X, aft.Y))
	stay := trace(6, func(t float64) vec { return xy(lerp(fore.X, shipBow-0.04, t), fore.Y*(1-t)*(1-0.3*t)) })
	deck.fill(cream.thin(0.7), stay.stroke(0.012))
	for i, point := range stay[1:6] {
		flag := deck.at(point)
		flag.fill([...]ink{gold, red, white}[i%3], poly(-0.045, -0.04, 0.04, 0.04, -0.06, 0.12))
		if s.Lit {
			flag.glow(gold.lighter(0.5), 0.13)
		}
	}
	deck.at(fore).model(red, poly(0, 0, -0.34, 0.05, 0, 0.14))
	deck.at(aft).model(white, poly(0, 0, -0.24, 0.04, -0.22, 0.2, 0.02, 0.16))
	deck.at(aft).fill(orange, line(0.05, -0.21, 0.12, -0.01, 0.08))
}

// Funnel returns where the smoke comes from, in units from her middle.
func (s Ship) Funnel(which int) physics.Vec {
	return xy((funnels[which%len(funnels)]-0.1*funnelHeight)*s.facing(), 0.08-boatDeck-funnelHeight).Scale(s.Radius)
}

// DeckPlaces is the most people that are shown on her deck.
const DeckPlaces = 24

// Crowd is the rescued on a Ship's deck.
type Crowd struct {
	Ship
	People int
}

// Paint implements [grid.Image].
func (c Crowd) Paint(cell image.Point) *image.RGBA {
	p := c.pen(cell).scaled(c.facing(), 1).at(xy(0, 0.08)).raised(mainDeck + 0.04)
	places := poly(
		0.6, 0.26, -0.63, 0.3, 0.8, 0.12, -0.8, 0.16, 0.58, -0.26, -0.64, -0.3, 0.6, 0.02, -0.63, 0.08,
		0.82, -0.1, -0.8, -0.22, 0.73, 0.26, -0.76, 0.34, 0.93, 0.03, -0.87, -0.02, 0.71, -0.24, -0.63, -0.12,
		0.5, 0.39, -0.75, -0.04, 0.48, -0.38, -0.86, 0.2, 0.7, 0.09, -0.54, 0.42, -0.74, -0.36, -0.85, -0.19)
	seat(p, places[:c.People], 0.105)
	return p.done()
}

// Smoke is a puff that swells and fades.
type Smoke struct {
	Stage
	Radius float64
	Frame  int
}

// Paint implements [grid.Image].
func (s Smoke) Paint(cell image.Point) *image.RGBA {
	t := share(s.Frame)
	p := s.upright(cell, s.Radius*(0.3+0.7*t), 1.7)
	p.soft(cream.thin(0.9*(1-t)), 0.16, disc(-0.35, 0.1, 0.65), disc(0.4, 0.15, 0.55), disc(0.05, -0.35, 0.6))
	return p.done()
}
