package art

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/castaways/castaways/render/grid"
)

// How far a hull reaches from its middle, in the radii of the disc that collides.
const (
	Bow      = 2.2
	Stern    = 1.85
	HalfBeam = 1.05
)

// Boat is what the layers of a boat share. From the bottom up they are [Hull], [Damage], [Load] and [Oars].
type Boat struct {
	Stage
	Radius float64
	Turn   Turn
}

func (b Boat) pen(cell image.Point) pen { return b.headed(cell, b.Radius, 3, b.Turn) }

// freeboard is how high a boat's rim is above the water, in radii.
const freeboard = 0.16

// halfWidth returns how wide a hull is to either side, from 0 at its bow to 1 at its stern.
func halfWidth(along float64) float64 {
	const widest = 0.56
	if along < widest {
		return HalfBeam * (1 - math.Pow(1-along/widest, 2.3))
	}
	return HalfBeam * (1 - 0.3*math.Pow((along-widest)/(1-widest), 2))
}

// planking returns the outline of a hull between two shares of its length.
func planking(from, to float64) shape {
	return trace(16, func(t float64) vec {
		along := lerp(from, to, t)
		return xy(halfWidth(along), lerp(-Bow, Stern, along))
	}).mirrored()
}

// Hull is an empty wooden boat, whose rim has a player's colour and whose foredeck has their Mark.
type Hull struct {
	Boat
	Color grid.Color
	Mark  int // from 0 to 3
}

// Paint implements [grid.Image].
func (h Hull) Paint(cell image.Point) *image.RGBA {
	p, color, hull := h.pen(cell), paint(h.Color), planking(0, 1)
	p.cast(0.2).soft(shadow.thin(0.45), 0.14, hull)
	p.fill(wood.darker(0.7), hull, hull.outline(0.1))
	p.raised(freeboard/2).fill(wood.darker(0.35), hull)
	p = p.raised(freeboard)
	p.fill(color.darker(0.7), hull.outline(0.08))
	p.shining().fill(color, hull)
	inside := hull.scaled(0.8, 0.89).moved(0, 0.03)
	p.fill(wood.darker(0.62), inside)
	floor := p.cast(0.05)
	floor.fill(wood.darker(0.3), inside.scaled(0.88, 0.95))
	floor.fill(wood.darker(0.5), inside.scaled(0.6, 0.95).outline(0.035), inside.scaled(0.2, 0.95).outline(0.035))
	for _, y := range [...]float64{rowerSeat, 0.2, 0.8, 1.4} {
		half := 0.82 * halfWidth((y+Bow)/(Bow+Stern))
		thwart := box(-half, y-0.13, half, y+0.13, 0.02)
		p.cast(0.07).fill(shadow.thin(0.35), thwart)
		p.fill(wood.lighter(0.22), thwart)
	}
	p.shining().fill(color.lighter(0.25), planking(0.01, 0.25))
	marks := [...]shape{disc(0, 0, 0.8), poly(0, -1.1, 0.95, 0.7, -0.95, 0.7), box(-0.7, -0.7, 0.7, 0.7, 0), star(4, 0.4)}
	p.at(xy(0, -1.5)).zoomed(0.24).fill(color.darker(0.75), marks[h.Mark])
	return p.done()
}

// Ghost is the faint outline of a boat from another round.
type Ghost struct{ Boat }

// Paint implements [grid.Image].
func (g Ghost) Paint(cell image.Point) *image.RGBA {
	p, hull := g.pen(cell).shining(), planking(0, 1)
	p.fill(white.thin(0.16), hull)
	p.fill(white.thin(0.6), hull.outline(0.09))
	p.fill(white.thin(0.3), line(0.16, -0.7, rowerSeat, 0.7, rowerSeat), line(0.16, -0.85, 0.6, 0.85, 0.6))
	return p.done()
}

// Damage is the holes in a hull: one, or two and water in the bottom.
type Damage struct {
	Boat
	Severe bool
}

// Paint implements [grid.Image].
func (d Damage) Paint(cell image.Point) *image.RGBA {
	p := d.pen(cell).raised(freeboard)
	hole := func(p pen) {
		bite := poly(1.08, -0.42, 0.78, -0.3, 0.88, -0.17, 0.55, -0.05, 0.8, 0.08, 0.68, 0.27, 1.1, 0.38)
		p.fill(wood.lighter(0.55), bite.outline(0.09))
		p.fill(paint(0x0c1422), bite, line(0.05, 0.6, -0.05, 0.35, 0.05, 0.2, -0.12))
		p.edged(wood, 0.02, line(0.1, 0.95, 0.36, 1.35, 0.12))
	}
	if d.Severe {
		p.fill(paint(0x3aa5d8).thin(0.7), planking(0.3, 0.96).scaled(0.66, 0.92).rounded())
		hole(p.at(xy(0.03, 0.85)).scaled(-1, 1.15))
	}
	hole(p.at(xy(-0.03, -0.1)))
	return p.done()
}

// Seats is the most people that a boat shows.
const Seats = 10

// Load is the people in a boat, who fill it from the stern.
type Load struct {
	Boat
	People int
}

// Paint implements [grid.Image].
func (l Load) Paint(cell image.Point) *image.RGBA {
	p := l.pen(cell).raised(freeboard)
	seats := poly(-0.3, 1.42, 0.3, 1.42, -0.55, 0.86, 0.55, 0.86, 0, 0.86, -0.58, 0.3, 0.58, 0.3, 0, 0.3, -0.5, -0.24, 0.5, -0.24)
	seat(p, seats[:l.People], 0.29, 0)
	return p.done()
}

// seat paints people of a size in life vests, the nearest last.
func seat(p pen, seats shape, size float64, firstFace int) {
	order := make([]int, len(seats))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(p.pixel(seats[a]).Y, p.pixel(seats[b]).Y) })
	p.light = p.light.mix(white, 0.6)
	for _, i := range order {
		faces[(firstFace+i)%Faces].seated(p.at(seats[i]).level().zoomed(size), orange)
	}
}

const rowerSeat = -0.72

// Oars is the rower and the oars, at a frame of the stroke. In the first half of it the blades pull.
type Oars struct {
	Boat
	Frame int
}

// Paint implements [grid.Image].
func (o Oars) Paint(cell image.Point) *image.RGBA {
	p, t := o.pen(cell).raised(freeboard).at(xy(0, rowerSeat)), float64(o.Frame)/Frames
	sweep, wet := 0.025-0.085*math.Cos(t*tau), 0 < t && t <= 0.5
	for _, side := range [...]float64{-1, 1} {
		oar := p.scaled(side, 1).at(xy(0.88, 0.1)).turned(sweep)
		shaft, blade := line(0.1, -0.6, 0, 1, 0), poly(0.8, -0.04, 1.05, -0.16, 1.55, -0.16, 1.55, 0.16, 1.05, 0.16, 0.8, 0.04)
		if wet {
			oar.shining().fill(paint(o.Foam).thin(0.5), oval(1.3, -0.05, 0.42, 0.32))
		} else {
			oar.cast(0.2).fill(shadow.thin(0.3), line(0.1, 0.2, 0, 1, 0), blade)
		}
		oar.fill(wood.darker(0.7), line(0.17, -0.6, 0, 1, 0))
		oar.fill(wood.lighter(0.4), shaft, blade)
	}
	rower := p.at(xy(0, 0.1*math.Cos(t*tau))).level().zoomed(0.36)
	rower.fill(navy, oval(0, 0.2, 1.12, 0.86))
	rower.fill(cream, oval(0, 0.2, 0.98, 0.72))
	rower.fill(paint(0x2b5fa8), line(0.2, -0.85, 0.2, 0.85, 0.2), line(0.2, -0.65, 0.58, 0.65, 0.58))
	head := rower.at(xy(0, -0.42)).zoomed(0.6)
	faces[3].head(head)
	head.fill(red, append(arc(1.15, -0.22, 0.22), xy(0, -0.35)))
	return p.done()
}

// Wreck is the planks that float where a boat went down.
type Wreck struct {
	Stage
	Radius float64
	Color  grid.Color
}

// Paint implements [grid.Image].
func (w Wreck) Paint(cell image.Point) *image.RGBA {
	p := w.upright(cell, w.Radius, 2.6)
	p.turned(0.14).soft(shadow.thin(0.4), 0.15, planking(0, 1).scaled(0.85, 0.85))
	for i := range 7 {
		p, color := p.at(polar(0.5+1.1*chance(i, 4), float64(i)/7)).turned(chance(i, 5)), wood
		if i%2 == 0 {
			color = paint(w.Color)
		}
		p.fill(paint(w.Foam).thin(0.3), oval(0, 0, 0.65, 0.26))
		p.edged(color, 0.03, poly(-0.5, -0.1, 0.4, -0.1, 0.52, -0.02, 0.38, 0.03, 0.46, 0.1, -0.45, 0.1))
	}
	return p.done()
}
