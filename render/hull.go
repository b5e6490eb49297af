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
	shadow  = 's' // the dark pixels round it, which part it from the ship and from other boats
)

// A hull of a few pixels is a sprite, heading north, north-north-east and
// north-east. Turns and mirror images give the other thirteen headings.
var (
	smallHulls = turned(`
...b... ....b.. .......
...b... ...bb.. ....bb.
..rrr.. ...rr.. ...rrb.
..rrr.. ..rrr.. .rrrr..
..r_r.. ..r_r.. r__rr..
..r_r.. .r_rr.. .__r...
..r_r.. .._r... ..r....`)
	mediumHulls = turned(`
....b.... ......b.. .......bb
...bbb... ....bbb.. .....rbbb
...r_r... ...rr_b.. ....r__b.
..r___r.. ...r__r.. ...r___r.
..r___r.. ..r___r.. ..r___r..
..r___r.. ..r__r... .r___r...
..r___r.. .r___r... .r__r....
..r___r.. .rr_r.... ..rr.....
...rrr... ...rr.... .........`)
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
	switch f.size {
	case smallHullRadius:
		return letterAt(smallHulls[f.Heading], p.Sub(f.centre))
	case mediumHullRadius:
		return letterAt(mediumHulls[f.Heading], p.Sub(f.centre))
	}
	ahead, starboard := f.measure(p)
	if math.Abs(starboard) > halfBeam+1/f.size {
		return outside
	}
	neighbours := 0
	for _, step := range sides {
		if f.covers(p.Add(step)) {
			neighbours++
		}
	}
	switch covered := f.covers(p); {
	case !covered && neighbours == 0:
		return outside
	case !covered:
		return shadow
	case ahead > whiteBowFrom:
		return bow
	case neighbours == len(sides):
		return bottom
	}
	return rim
}

// sides are the steps to the four pixels beside one.
var sides = [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// letterAt looks up an offset from the middle of a square sprite.
func letterAt(sprite grid.Sprite, offset image.Point) byte {
	half := len(sprite) / 2
	if max(offset.X, -offset.X, offset.Y, -offset.Y) > half {
		return outside
	}
	return sprite[offset.Y+half][offset.X+half]
}

// turned makes a hull for each heading, with its shadow, of three square drawings that stand side by side.
func turned(drawings string) (hulls [sim.Headings]grid.Sprite) {
	const perQuarter = sim.Headings / 4
	three := grid.NewSprite(drawings)
	size := len(three)
	half, frames := size/2+1, [...]grid.Sprite{three.Frame(0, size), three.Frame(1, size), three.Frame(2, size)}
	for heading := range hulls {
		drawn := func(p image.Point) byte {
			for range heading / perQuarter {
				p = image.Pt(p.Y, -p.X)
			}
			index := heading % perQuarter
			if index == 3 { // east-north-east is north-north-east in a mirror
				index, p = 1, image.Pt(-p.Y, -p.X)
			}
			return letterAt(frames[index], p)
		}
		hulls[heading] = make(grid.Sprite, 2*half+1)
		for p := range grid.Points(image.Rect(-half, -half, half+1, half+1)) {
			letter, isHull := drawn(p), func(step image.Point) bool { return drawn(p.Add(step)) != outside }
			if letter == outside && slices.ContainsFunc(sides[:], isHull) {
				letter = shadow
			}
			hulls[heading][p.Y+half] += string(letter)
		}
	}
	return hulls
}

// measure returns how many radii a pixel lies ahead, and to starboard.
func (f *figure) measure(p image.Point) (ahead, starboard float64) {
	offset := physics.Vec{X: float64(p.X - f.centre.X), Y: float64(p.Y - f.centre.Y)}
	return offset.Dot(f.ahead) / f.size, offset.Dot(f.ahead.Right()) / f.size
}

// covers is the shape of a large hull: a sharp bow, and a stern that is cut square.
func (f *figure) covers(p image.Point) bool {
	const widestAt = -0.6
	ahead, starboard := f.measure(p)
	taper := max((ahead-widestAt)/(bowLength-widestAt), (widestAt-ahead)/(1.4*sternLength))
	return ahead >= -sternLength && math.Abs(starboard) <= halfBeam*(1-taper*(0.3+0.7*taper))
}

// drawHull draws an open boat: a bright rim and a white bow round a dark bottom.
func (c *canvas) drawHull(f *figure) {
	seats := make([]image.Point, 0, maxSeats)
	for p := range grid.Points(c.sea.Intersect(f.bounds())) {
		switch f.part(p) {
		case bow:
			c.plot(p, c.white)
		case rim:
			if f.isHoled(p) {
				c.plot(p, c.planks)
			} else {
				c.plot(p, f.paint())
			}
		case bottom:
			if c.isForedeck(f, p) {
				c.plot(p, f.paint())
				continue
			}
			c.plot(p, c.bottomColor(f, p))
			if len(seats) < maxSeats {
				seats = append(seats, p)
			}
		}
	}
	if f.size >= largeHullRadius {
		c.drawLargeLoad(f)
	} else {
		c.drawSmallLoad(f, seats)
	}
}

// isForedeck reports whether a pixel is planked over, to set off the boat's number.
func (c *canvas) isForedeck(f *figure, p image.Point) bool {
	ahead, _ := f.measure(p)
	return c.numbered && (ahead > 0.15 && f.size < largeHullRadius || ahead > 0.5 ||
		image.Pt(cellOf(p)) == image.Pt(cellOf(f.rower())))
}

// rower returns the pixel whose cell bears the boat's number.
func (f *figure) rower() image.Point {
	if f.size == smallHullRadius {
		return f.centre
	}
	return f.at(0.8, 0)
}

// isHoled leaves gaps in a boat's side as its hull is lost.
func (f *figure) isHoled(p image.Point) bool {
	ahead, starboard := f.measure(p)
	return f.damage > 0 && starboard > 0 && -1.5 < ahead && ahead < -0.6 ||
		f.damage > 0.5 && starboard < 0 && -1.1 < ahead && ahead < -0.2
}

// bottomColor lays two thwarts across a large boat.
func (c *canvas) bottomColor(f *figure, p image.Point) grid.Color {
	ahead, _ := f.measure(p)
	if f.size == smallHullRadius { // too small to be hollow
		return f.paint()
	}
	if f.size >= largeHullRadius && min(math.Abs(ahead-0.25), math.Abs(ahead+0.85))*f.size < 0.5 {
		return c.brown
	}
	return c.planks
}

// maxSeats is more pixels than the bottom of any sprite of a hull has.
const maxSeats = 20

// drawSmallLoad fills a small boat with people from the stern forward, as far as
// it is loaded. The rower has the pixel nearest to the bow.
func (c *canvas) drawSmallLoad(f *figure, seats []image.Point) {
	rower, heads := len(seats)-1, c.skins[0]
	if f.size == smallHullRadius { // no pixel to spare
		heads = c.vestAboard
	}
	if f.size == smallHullRadius || c.numbered {
		rower = len(seats)
	}
	taken := int(math.Ceil(f.load * float64(rower)))
	if rower > 2 && !c.full(f.Boat) {
		taken = min(taken, rower-1)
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
			c.plot(p, c.skins[2])
		case i < taken && (offset.X+offset.Y)%2 == 0:
			c.plot(p, c.vestAboard)
		case i < taken:
			c.plot(p, heads)
		}
	}
}

// drawLargeLoad puts a large boat's people on five benches, behind the rower.
func (c *canvas) drawLargeLoad(f *figure) {
	const seats = 10
	size := int(f.size / largeHullRadius)
	person := func(ahead, starboard float64, vest, skin grid.Color) {
		at := f.at(ahead, starboard)
		c.fill(grid.Rect(0, -size, size, size).Add(at), skin)
		c.fill(grid.Rect(0, 0, size, size).Add(at), vest)
	}
	if !c.numbered {
		person(0.8, 0, f.color, c.skins[2])
	}
	for seat := range int(math.Ceil(f.load * seats)) {
		bench, side := float64(seat/2), float64(seat%2*2-1)
		person(-1.4+0.47*bench, 0.36*side, c.orange, c.skins[seat%2])
	}
}

// drawOars sweeps the blades back when rowing ahead, and forward when rowing back.
func (c *canvas) drawOars(f *figure) {
	stroke := [...]float64{0.7, 0, -0.9, 0}[int(4*f.stroke)]
	sweep := float64(f.Oars) * stroke
	for _, side := range [...]float64{-1, 1} {
		blade := f.at(sweep, side*oarLength)
		for p := range segment(f.centre, blade) {
			c.onWater(p, c.wood, "")
		}
		if f.Oars != sim.Rest && stroke < 0 {
			c.onWater(f.at(sweep*1.6, side*oarLength), c.foam, "")
		}
	}
}
