package art

import (
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
)

// How far a hull reaches from its middle, in the radii of the disc that collides.
const (
	Bow      = 2.2
	Stern    = 1.85
	halfBeam = 1.05
)

// Boat is what the layers of a boat share.
// From the bottom up they are a [Hull], its [Trim], its [Damage], each [Oar] and each [Person].
type Boat struct {
	Stage
	Radius float64
	Turn   Turn
}

func (b Boat) pen(cell image.Point) pen { return b.headed(cell, b.Radius, 3, b.Turn).floodlit() }

// freeboard is how high a boat's rim is above the water, in radii.
const freeboard = 0.16

// halfWidth returns how wide a hull is to either side, from 0 at its bow to 1 at its stern.
func halfWidth(along float64) float64 {
	const widest = 0.56
	if along < widest {
		return halfBeam * (1 - math.Pow(1-along/widest, 2.3))
	}
	aft := (along - widest) / (1 - widest)
	return halfBeam * (1 - 0.3*aft*aft)
}

// planking returns the outline of a hull between two shares of its length.
func planking(from, to float64) shape {
	return trace(16, func(t float64) vec {
		along := lerp(from, to, t)
		return xy(halfWidth(along), lerp(-Bow, Stern, along))
	}).mirrored()
}

// Hull is a wooden boat with its rower, and is the same for every player.
type Hull struct{ Boat }

// Paint implements [grid.Image].
func (h Hull) Paint(cell image.Point) *image.RGBA {
	p, hull := h.pen(cell), planking(0, 1)
	p.cast(0.2).soft(shadow.thin(0.4), 0.1, hull)
	p.fill(wood.darker(0.72), hull, hull.outline(0.1))
	p.raised(freeboard/2).fill(wood.darker(0.3), hull)
	p = p.raised(freeboard)
	p.fill(wood.darker(0.72), hull, hull.outline(0.09))
	floor := p.cast(0.05)
	floor.fill(wood.darker(0.36), inside().scaled(0.9, 0.95))
	floor.fill(wood.darker(0.52), inside().scaled(0.32, 0.95).outline(0.04))
	for _, y := range [...]float64{rowerSeat, 0.25, 0.85, 1.42} {
		half := 0.82 * halfWidth((y+Bow)/(Bow+Stern))
		p.fill(wood.lighter(0.2), box(-half, y-0.14, half, y+0.14, 0))
	}
	rower(p.at(xy(0, rowerSeat)).level().zoomed(0.38))
	return p.done()
}

// inside returns the part of a hull that is open.
func inside() shape { return planking(0.2, 0.995).scaled(0.8, 0.9).moved(0, 0.02) }

// Trim is the rim and the foredeck of a hull, in a player's colour.
type Trim struct {
	Boat
	Color  grid.Color
	Number int // on the foredeck, unless it is 0
}

// Paint implements [grid.Image].
func (t Trim) Paint(cell image.Point) *image.RGBA {
	p, hole := t.pen(cell).raised(freeboard).shining(), inside()
	slices.Reverse(hole)
	p.fill(paint(t.Color), planking(0, 1), hole)
	if t.Number > 0 {
		badge := p.at(xy(0, -1.52)).level()
		badge = badge.zoomed(max(0.36, 0.31*float64(cell.Y)/badge.size()))
		badge.fill(paint(t.Color), disc(0, 0, 1.1))
		badge.zoomed(2.2).write(navy.darker(0.5), strconv.Itoa(t.Number))
	}
	return p.done()
}

// Ghost is the faint outline of a boat from another round.
type Ghost struct {
	Boat
	Color grid.Color
}

// Paint implements [grid.Image].
func (g Ghost) Paint(cell image.Point) *image.RGBA {
	p, hull, color := g.pen(cell).shining(), planking(0, 1), paint(g.Color)
	p.fill(color.thin(0.2), hull)
	p.fill(color.thin(0.8), hull.outline(0.09))
	p.fill(color.thin(0.4), line(0.16, -0.7, rowerSeat, 0.7, rowerSeat), line(0.16, -0.85, 0.6, 0.85, 0.6))
	return p.done()
}

// Shield is the light round a boat that nobody can ram.
type Shield struct{ Boat }

// Paint implements [grid.Image].
func (s Shield) Paint(cell image.Point) *image.RGBA {
	p := s.pen(cell).shining()
	p.fill(white.thin(0.25), oval(0, -0.12, 1.55, 2.65))
	p.fill(white.thin(0.7), oval(0, -0.12, 1.55, 2.65).outline(0.08))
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
		p.fill(paint(0x3aa5d8).thin(0.7), planking(0.5, 0.98).scaled(0.74, 0.92).rounded())
		hole(p.at(xy(0.03, 0.85)).scaled(-1, 1.15))
	}
	hole(p.at(xy(-0.03, -0.1)))
	return p.done()
}

// Seats is the most people that a boat shows.
const Seats = 10

// SeatRadius is the size of a [Person] in a boat, in its radii.
const SeatRadius = 0.31

// Seat returns where one of the people sits, in radii to starboard and astern. They fill a boat from the stern.
func Seat(which int) physics.Vec {
	return [Seats]vec{
		xy(-0.3, 1.42), xy(0.3, 1.42), xy(-0.56, 0.86), xy(0.56, 0.86), xy(0, 0.86),
		xy(-0.6, 0.3), xy(0.6, 0.3), xy(0, 0.3), xy(-0.58, -0.24), xy(0.58, -0.24),
	}[which]
}

// Rowlock returns the place of the starboard oar, as Seat does.
func Rowlock() physics.Vec { return xy(0.88, rowerSeat) }

const rowerSeat = -0.62

// rower paints a sailor in a striped shirt.
func rower(p pen) {
	p.fill(navy, oval(0, 0.2, 1.12, 0.86))
	p.fill(cream, oval(0, 0.2, 0.98, 0.72))
	p.fill(paint(0x2b5fa8), line(0.2, -0.85, 0.2, 0.85, 0.2), line(0.2, -0.65, 0.58, 0.65, 0.58))
	head := p.at(xy(0, -0.42)).zoomed(0.6)
	faces[3].head(head)
	head.fill(red, append(arc(1.15, -0.22, 0.22), xy(0, -0.35)))
}

// Oar points along its Turn. Its anchor is the rowlock.
type Oar struct {
	Boat
	Pulling bool // its blade is in the water
}

// Paint implements [grid.Image].
func (o Oar) Paint(cell image.Point) *image.RGBA {
	p := o.pen(cell).raised(freeboard).turned(-0.25)
	blade := poly(0.8, -0.04, 1.05, -0.16, 1.55, -0.16, 1.55, 0.16, 1.05, 0.16, 0.8, 0.04)
	if o.Pulling {
		p.shining().fill(paint(o.Foam).thin(0.25), oval(1.3, 0, 0.5, 0.4))
		p.shining().fill(paint(o.Foam).thin(0.8), arc(0.42, 0, 0.5).moved(1.35, 0).brush(0.12))
	} else {
		p.cast(0.2).fill(shadow.thin(0.3), line(0.1, 0.2, 0, 1, 0))
		p.cast(0.2).fill(shadow.thin(0.3), blade)
	}
	p.fill(wood.darker(0.7), line(0.17, -0.5, 0, 1, 0))
	p.fill(wood.lighter(0.4), line(0.1, -0.5, 0, 1, 0))
	p.fill(wood.lighter(0.4), blade)
	return p.done()
}

// Anchor shows astern of a boat that has dropped it.
type Anchor struct {
	Stage
	Radius float64 // of the boat
}

// Paint implements [grid.Image].
func (a Anchor) Paint(cell image.Point) *image.RGBA {
	p := a.upright(cell, 0.7*a.Radius, 1.4).shining()
	parts := [...]shape{poly(0, -0.55, 0, 0.9), poly(-0.4, -0.3, 0.4, -0.3), arc(0.9, 0.31, 0.69), disc(0, -0.78, 0.2)}
	for _, part := range parts {
		p.fill(navy, part.stroke(0.4))
	}
	for _, part := range parts {
		p.fill(cream, part.stroke(0.2))
	}
	return p.done()
}

// Wreck is the bow and the planks that float where a boat went down.
type Wreck struct {
	Stage
	Radius float64
	Color  grid.Color
}

// Paint implements [grid.Image].
func (w Wreck) Paint(cell image.Point) *image.RGBA {
	p := w.upright(cell, w.Radius, 2.6)
	p.turned(0.14).soft(shadow.thin(0.4), 0.15, planking(0, 1).scaled(0.85, 0.85))
	bow, tip := p.turned(0.14).at(xy(0, 0.7)), planking(0, 0.36)
	bow.shining().fill(paint(w.Foam).thin(0.7), oval(0, -0.75, 1.2, 0.3).outline(0.1))
	bow.edged(paint(w.Color), 0.05, tip)
	bow.fill(wood.darker(0.45), planking(0.2, 0.36).scaled(0.75, 1))
	for i := range 5 {
		p, color := p.at(polar(0.7+0.9*chance(i, 4), 0.3+0.15*float64(i))).turned(0.37*float64(i)).zoomed(0.8), wood
		if i%2 == 0 {
			color = paint(w.Color)
		}
		p.fill(paint(w.Foam).thin(0.3), oval(0, 0, 0.65, 0.26))
		p.edged(color, 0.03, poly(-0.5, -0.1, 0.4, -0.1, 0.52, -0.02, 0.38, 0.03, 0.46, 0.1, -0.45, 0.1))
	}
	return p.done()
}
