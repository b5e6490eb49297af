package render

import (
	"cmp"
	"image"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// A boat is measured in its radii. It is as wide as the disc that collides, but
// longer, as a heading needs the length to show.
const bowLength, sternLength, halfBeam = 2.4, 2.05, 1.25

// figure is a boat as it lies on the grid.
type figure struct {
	vessel
	centre image.Point
	ahead  physics.Vec // of length 1, and stretched as the sea is
	size   float64     // the radius, in pixels
}

func (c *canvas) figure(v vessel) figure {
	f := figure{
		vessel: v,
		ahead:  c.stretch(v.Heading.Vec()).Unit(),
		size:   hullRadius(v.radius * c.zoom()),
	}
	f.centre = c.pixel(v.Position.Add(c.standOff(&f)))
	c.keepOnSea(&f)
	return f
}

// keepOnSea moves a figure so that its ends and sides show, and tells its vessel where it lies.
func (c *canvas) keepOnSea(f *figure) {
	for _, tip := range [...][2]float64{{0.3 - sternLength, 0}, {bowLength - 0.2, 0}, {0, -0.7}, {0, 0.7}} {
		at := f.at(tip[0], tip[1])
		f.centre = f.centre.Add(nearest(c.sea, at).Sub(at))
	}
	f.Position, f.radius = c.place(f.centre), f.size/c.zoom()
}

// makeRoom nudges hulls apart until none touches another. In a small window they
// are twice as long as their boats, and a crowd would be one heap.
func (c *canvas) makeRoom() {
	const mostNudges = 5
	figures := c.figures()
	for pass, moved := 0, true; moved && pass < mostNudges; pass++ {
		moved = false
		for i := range figures {
			for j := range i {
				a, b := &figures[i], &figures[j]
				if !b.ghost && a.touches(b) {
					moved = true
					away := c.view.Boats[a.player].Position.Sub(c.view.Boats[b.player].Position).Unit()
					c.nudge(a, away)
					if a.touches(b) {
						c.nudge(b, away.Scale(-1))
					}
				}
			}
		}
	}
}

// nudge moves a figure by a pixel, unless that takes it toward an obstacle close by.
func (c *canvas) nudge(f *figure, way physics.Vec) {
	for obstacle := range c.view.Obstacles() {
		to := obstacle.Centre.Sub(f.Position)
		if to.Unit().Dot(way) > 0.2 && (to.Len()-obstacle.Radius)*c.zoom() < f.reach(to.Unit())+2 {
			return
		}
	}
	f.centre = toward(f.centre, way)
	c.keepOnSea(f)
}

// touches reports whether a hull lies on another, or on its shadow.
func (f *figure) touches(other *figure) bool {
	for p := range grid.Points(f.bounds().Intersect(other.bounds())) {
		if part := f.part(p); part != outside && part != shadow && other.part(p) != outside {
			return true
		}
	}
	return false
}

// standOff returns how far to move a boat's picture, so that the long hull
// touches a thing only when the disc that collides does.
func (c *canvas) standOff(f *figure) (shift physics.Vec) {
	radius := c.view.Rules.Boat.Radius
	// keepFrom leaves at least half of the true gap between the hull and a thing.
	keepFrom := func(thing sim.Circle, itsOverhang float64) {
		way := thing.Centre.Sub(f.Position)
		gap := max(way.Len()-thing.Radius-radius, 0)
		if gap > 6*f.size/c.zoom() {
			return
		}
		oneUnit := c.stretch(way.Unit())
		overhang := f.reach(oneUnit.Unit())/max(oneUnit.Len(), c.zoom()/2) - radius + itsOverhang
		shift = shift.Sub(way.Unit().Scale(max(shift.Dot(way.Unit())+overhang-gap/2, 0)))
	}
	for player, other := range c.view.Boats {
		if sim.Player(player) != f.player && !f.ghost && other.State != sim.Sunk {
			keepFrom(sim.Circle{Centre: other.Position, Radius: radius}, 0)
		}
	}
	for _, raft := range c.view.Rafts {
		keepFrom(raft.Circle, 0)
	}
	if ship := c.view.Ship; ship.Radius > 0 {
		overhang := shipOverhang
		if c.graphics { // in which she keeps to her disc
			overhang = 0
		}
		keepFrom(ship, overhang*ship.Radius*math.Abs(ship.Centre.Sub(f.Position).Unit().X))
	}
	for hazard := range c.hazards { // last, as these matter most
		keepFrom(hazard, 0)
	}
	return shift
}

// reach returns how many pixels the hull stands out from its middle, in a direction.
func (f *figure) reach(direction physics.Vec) float64 {
	ahead, aside := direction.Dot(f.ahead), math.Abs(direction.Dot(f.ahead.Right()))
	bow, shoulder, quarter := bowLength*ahead, 0.3*ahead+0.85*halfBeam*aside, -sternLength*ahead+0.7*aside
	return f.size * max(bow, shoulder, quarter, 0.95*halfBeam*aside)
}

// at returns the pixel that lies so many radii ahead and to starboard.
func (f *figure) at(ahead, starboard float64) image.Point {
	return toward(f.centre, f.ahead.Scale(ahead).Add(f.ahead.Right().Scale(starboard)).Scale(f.size))
}

// bounds returns an area that is sure to hold a hull of pixels, and its shadow.
func (f *figure) bounds() image.Rectangle {
	reach := int(f.size*bowLength) + 1
	return image.Rect(-reach, -reach, reach+1, reach+1).Add(f.centre)
}

// outline returns the area that a boat takes, with its shadow but without its oars.
func (c *canvas) outline(f *figure) image.Rectangle {
	if !c.pixels {
		centre, bowRow := c.textCentre(f), cmp.Compare(f.ahead.Y, 0)*pixelsPerRow
		return image.Rect(-3, min(bowRow, 0), 4, max(bowRow, 0)+1).Add(centre)
	}
	reach := func(x, y float64) int { return round(f.reach(physics.Vec{X: x, Y: y})) }
	return image.Rect(-reach(-1, 0), -reach(0, -1), reach(1, 0)+1, reach(0, 1)+1).Inset(-1).Add(f.centre)
}

// textCentre is far enough from the edges for a text boat's bow to show.
func (c *canvas) textCentre(f *figure) image.Point {
	margin := image.Pt(3, pixelsPerRow)
	return nearest(image.Rectangle{Min: c.sea.Min.Add(margin), Max: c.sea.Max.Sub(margin)}, f.centre)
}
