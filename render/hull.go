package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// The parts of a hull, as its sprites spell them.
const (
	outside = '.'
	bow     = 'b'
	rim     = 'r'
	bottom  = '_'
)

// A hull of a few pixels is a sprite, heading north, north-north-east and
// north-east. Turns and mirror images give the other thirteen headings.
var (
	smallHulls = grid.NewSprite(`
...b.......bb......bb
..bbb.....rbb....rrbb
..r_r....r__r...r__r.
..r_r....r_r...r__r..
..r_r...r__r...r_r...
..r_r...r_r.....r....
..rrr....rr..........`)
	mediumHulls = grid.NewSprite(`
....b..........b.........bb
...bbb.......bbb.......rbbb
...r_r......rr_b......r__b.
..r___r.....r__r.....r___r.
..r___r....r___r....r___r..
..r___r....r__r....r___r...
..r___r...r___r....r__r....
..r___r...rr_r......rr.....
...rrr......rr.............`)
)

// The radii, in pixels, for which the sprites are drawn. From largeHullRadius up, a hull is computed instead.
const smallHullRadius, mediumHullRadius, largeHullRadius = 1.5, 2.0, 2.7

const (
	whiteBowFrom = 1.3 // radii
	oarLength    = 2.3 // radii
)

// hullRadius returns the radius at which a boat is drawn, given its true one in pixels.
func hullRadius(pixels float64) float64 {
	switch {
	case pixels < (smallHullRadius+mediumHullRadius)/2:
		return smallHullRadius
	case pixels < largeHullRadius:
		return mediumHullRadius
	}
	return pixels
}

// part returns what a pixel shows of the boat.
func (f *figure) part(p image.Point) byte {
	switch f.radius {
	case smallHullRadius:
		return f.partOf(smallHulls, p)
	case mediumHullRadius:
		return f.partOf(mediumHulls, p)
	}
	switch ahead, _ := f.measure(p); {
	case !f.covers(p):
		return outside
	case ahead > whiteBowFrom:
		return bow
	case f.covers(p.Add(image.Pt(1, 0))) && f.covers(p.Add(image.Pt(-1, 0))) &&
		f.covers(p.Add(image.Pt(0, 1))) && f.covers(p.Add(image.Pt(0, -1))):
		return bottom
	}
	return rim
}

// partOf looks a pixel up in three square drawings that stand side by side.
func (f *figure) partOf(hulls grid.Sprite, p image.Point) byte {
	const perQuarter = sim.Headings / 4
	size := len(hulls)
	x, y := p.X-f.centre.X, p.Y-f.centre.Y
	for range f.Heading / perQuarter {
		x, y = y, -x
	}
	drawing := int(f.Heading % perQuarter)
	if drawing == 3 { // east-north-east is north-north-east in a mirror
		drawing, x, y = 1, -y, -x
	}
	if max(x, -x, y, -y) > size/2 {
		return outside
	}
	return hulls[y+size/2][drawing*size+x+size/2]
}

// measure returns how many radii a pixel lies ahead, and to starboard.
func (f *figure) measure(p image.Point) (ahead, starboard float64) {
	offset := physics.Vec{X: float64(p.X - f.centre.X), Y: float64(p.Y - f.centre.Y)}
	return offset.Dot(f.ahead) / f.radius, offset.Dot(f.ahead.Right()) / f.radius
}

// covers is the shape of a large hull: a sharp bow, and a stern that is cut square.
func (f *figure) covers(p image.Point) bool {
	const widestAt = -0.6
	ahead, starboard := f.measure(p)
	taper := max((ahead-widestAt)/(bowLength-widestAt), (widestAt-ahead)/(1.4*sternLength))
	return ahead >= -sternLength && math.Abs(starboard) <= halfBeam*(1-taper*(0.3+0.7*taper))
}

// drawHull draws an open boat: a bright rim and a white bow round a dark bottom.
func (s *scene) drawHull(f *figure) {
	seats := make([]image.Point, 0, maxSeats)
	for p := range grid.Points(s.sea.Intersect(f.bounds())) {
		switch f.part(p) {
		case bow:
			s.plot(p, s.white)
		case rim:
			s.plot(p, s.rimColor(f, p))
		case bottom:
			s.plot(p, s.bottomColor(f, p))
			if len(seats) < maxSeats {
				seats = append(seats, p)
			}
		}
	}
	if f.radius >= largeHullRadius {
		s.drawLargeLoad(f)
	} else {
		s.drawSmallLoad(f, seats)
	}
}

// rimColor leaves gaps in a boat's side as its hull is lost.
func (s *scene) rimColor(f *figure, p image.Point) grid.Color {
	ahead, starboard := f.measure(p)
	damage := s.damage(f.Boat)
	firstHole := damage > 0 && starboard > 0 && -0.1 < ahead && ahead < 0.7
	secondHole := damage > 0.5 && starboard < 0 && -1.2 < ahead && ahead < -0.3
	switch {
	case firstHole || secondHole:
		return s.ink
	case s.blinks(f):
		return s.shades[f.player]
	}
	return s.players[f.player]
}

// bottomColor lays two thwarts across a large boat.
func (s *scene) bottomColor(f *figure, p image.Point) grid.Color {
	ahead, _ := f.measure(p)
	if f.radius >= largeHullRadius && min(math.Abs(ahead-0.25), math.Abs(ahead+0.85))*f.radius < 0.5 {
		return s.brown
	}
	return s.planks
}

// damage returns the share of its hull that a boat has lost.
func (s *scene) damage(boat sim.Boat) float64 {
	if s.traits.Lives {
		return 0 // any crash is a wreck
	}
	return 1 - float64(boat.Hull)/float64(max(s.view.Rules.Boat.Hull, 1))
}

// maxSeats is more pixels than the bottom of any sprite of a hull has.
const maxSeats = 20

// drawSmallLoad fills a small boat with people from the stern forward, as far as
// it is loaded. The rower has the pixel nearest to the bow.
func (s *scene) drawSmallLoad(f *figure, seats []image.Point) {
	capacity, rower, heads := max(s.view.Rules.Boat.Capacity, 1), len(seats)-1, s.skins[0]
	if f.radius == smallHullRadius { // no pixel to spare
		rower, heads = len(seats), s.orange
	}
	taken := (f.Aboard*(rower-1) + capacity - 1) / capacity
	if s.full(f.Boat) {
		taken = rower
	}
	// The slight weight on the side fills each bench from port to starboard.
	forward := func(p image.Point) float64 {
		ahead, starboard := f.measure(p)
		return ahead + starboard/100
	}
	slices.SortFunc(seats, func(a, b image.Point) int { return cmp.Compare(forward(a), forward(b)) })
	for i, p := range seats {
		switch offset := p.Sub(f.centre); {
		case i == rower:
			s.plot(p, s.skins[2])
		case i < taken && (offset.X+offset.Y)%2 == 0:
			s.plot(p, s.vestAboard)
		case i < taken:
			s.plot(p, heads)
		}
	}
}

// drawLargeLoad puts a large boat's people on five benches, behind the rower.
func (s *scene) drawLargeLoad(f *figure) {
	const seats = 10
	capacity, size := max(s.view.Rules.Boat.Capacity, 1), int(f.radius/largeHullRadius)
	person := func(ahead, starboard float64, vest, skin grid.Color) {
		at := f.at(ahead, starboard)
		s.fill(grid.Rect(0, -size, size, size).Add(at), skin)
		s.fill(grid.Rect(0, 0, size, size).Add(at), vest)
	}
	person(0.8, 0, s.players[f.player], s.skins[2])
	for seat := range min((f.Aboard*seats+capacity-1)/capacity, seats) {
		bench, side := float64(seat/2), float64(seat%2*2-1)
		person(-1.4+0.47*bench, 0.36*side, s.orange, s.skins[seat%2])
	}
}

// drawOars sweeps the blades back when rowing ahead, and forward when rowing back.
func (s *scene) drawOars(f *figure) {
	stroke := [...]float64{0.7, 0, -0.9, 0}[s.view.Tick/ticksPerOarBeat%4]
	sweep := float64(f.Oars) * stroke
	for _, side := range [...]float64{-1, 1} {
		blade := f.at(sweep, side*oarLength)
		for p := range segment(f.centre, blade) {
			s.onWater(p, s.wood, "")
		}
		if f.Oars != sim.Rest && stroke < 0 {
			s.onWater(f.at(sweep*1.6, side*oarLength), s.foam, "")
		}
	}
}
