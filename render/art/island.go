package art

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
)

// Islands is all the reefs of a sea, of which those that touch share one shore.
// Its anchor is the sea's top left corner.
type Islands struct {
	Stage
	Cells   image.Point // the size of the sea
	Reefs   Reefs
	Shallow grid.Color
}

// Reefs is a list of circles, packed so that it can be compared. The zero Reefs is empty.
type Reefs string

// AppendReef packs one more circle into what can be converted to [Reefs].
func AppendReef(packed []byte, centre physics.Vec, radius float64) []byte {
	for _, number := range [...]float64{centre.X, centre.Y, radius} {
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(float32(number)))
	}
	return packed
}

type circle struct {
	centre vec
	radius float64
}

// seed makes each reef look its own way, and the same wherever it is in the list.
func (c circle) seed() int { return int(c.centre.X*13 + c.centre.Y*101) }

// peakTurn says on which side of a reef its highest rock stands.
func (c circle) peakTurn() float64 { return 0.7 + 0.6*chance(c.seed(), 98) }

func (r Reefs) circles() (circles []circle) {
	for packed := range slices.Chunk([]byte(r), 12) {
		number := func(i int) float64 { return float64(math.Float32frombits(binary.LittleEndian.Uint32(packed[4*i:]))) }
		circles = append(circles, circle{xy(number(0), number(1)), number(2)})
	}
	return circles
}

const (
	shallowsWidth = 4.2 // units, for which the bottom shows round an island
	palmsFrom     = 3.0 // the radius of the smallest reef with a tree
)

// Paint implements [grid.Image].
func (s Islands) Paint(cell image.Point) *image.RGBA {
	p := newPen(image.Rect(0, 0, s.Cells.X*cell.X, s.Cells.Y*cell.Y), s.pixelsPerUnit(cell), paint(s.Light))
	reefs := s.Reefs.circles()
	shore := newShore(p, reefs)
	for i, out := range shore.distances {
		if out < shallowsWidth {
			s.paintGround(p, i%shore.width, i/shore.width, float64(out))
		}
	}
	for _, reef := range reefs {
		for i := range int(min(reef.radius, 8)) - 1 {
			out := (reef.radius - 1.7) * math.Sqrt(chance(reef.seed(), 70+i))
			bush(p.at(reef.centre.Add(polar(out, chance(reef.seed(), 80+i)))), i)
		}
	}
	boulders := shore.strew(p, reefs)
	for _, b := range boulders {
		p.at(b.centre).zoomed(b.radius).cast(0.3).soft(shadow.thin(0.4), 0.2, disc(0, 0, 0.9))
	}
	for i, b := range boulders {
		p := p.at(b.centre).zoomed(b.radius)
		top := crag(p, i, 0.5+0.35*chance(i, 1), paint(0x252b40), paint(0x6f7184), paint(0xd6cab8))
		if b.radius > 1.3 && i%2 == 0 {
			p.fill(paint(0x74ad4a), top[:len(top)-2].rounded())
		}
	}
	for _, reef := range reefs {
		for i := range int(min(reef.radius, 20) / palmsFrom) {
			if seed := reef.seed() + i; chance(seed, 97) < 0.75 {
				foot := reef.centre.Add(polar((0.4+0.2*float64(i%2))*reef.radius, reef.peakTurn()+0.5+0.17*float64(i)))
				palm(p.at(foot.Add(xy(0, 0.6))).zoomed(min(reef.radius, 4)*(0.5+0.15*chance(seed, 96))), seed)
			}
		}
	}
	return p.done()
}

// paintGround paints a pixel that lies so many units out from the shore, or inland if that is negative.
func (s Islands) paintGround(p pen, x, y int, out float64) {
	place, edge := p.place(image.Pt(x, y)), 0.6/p.size()
	within := func(distance, limit float64) float64 { return ramp(limit+edge, limit-edge, distance) }
	wobble := noise(place.X/2.2, place.Y/2.2, 11)
	// The beach may draw back a little from the edge that collides, where the foam then lies.
	beach := out + 0.42*ramp(-0.3, 0.5, wobble)
	if beach > -edge {
		bank := out + 0.9*wobble*ramp(0, 2, out)
		shallow := paint(s.Shallow).lighter(0.2 * within(bank, 0.95))
		p.shining().dab(x, y, shallow.thin(0.12*within(bank, 3.2)+0.2*within(bank, 2)+0.38*within(bank, 0.95)))
		p.shining().dab(x, y, paint(s.Foam).thin(0.9*within(out, 0.16-0.25*min(wobble, 0.3))))
	}
	ground := paint(0xc4a571).mix(paint(0xf3dfa6), within(beach, -0.25))
	ground = ground.mix(paint(0x3f8445), within(beach, -1.15-0.5*wobble))
	ground = ground.mix(paint(0x69ad4d), within(beach, -1.5-0.5*wobble))
	p.dab(x, y, ground.mix(paint(0x8cc45a), within(beach, -3-2*wobble)).thin(within(beach, 0)))
}

// shore holds for each pixel how many units it is from the nearest reef's edge.
type shore struct {
	distances []float32
	width     int
}

func newShore(p pen, reefs []circle) shore {
	s := shore{width: p.paper.Rect.Dx()}
	s.distances = slices.Repeat([]float32{2 * shallowsWidth}, s.width*p.paper.Rect.Dy())
	for _, reef := range reefs {
		p := p.at(reef.centre)
		for at := range grid.Points(p.within(reef.radius + shallowsWidth + 1)) {
			a, b := float64(s.distances[at.Y*s.width+at.X]), p.place(at).Len()-reef.radius
			// The notch between two reefs fills with sand, but only where no boat fits.
			const blend = 1.4
			both := max(blend-math.Abs(a-b), 0) / blend
			s.distances[at.Y*s.width+at.X] = float32(min(a, b) - both*both*blend/4)
		}
	}
	return s
}

// at returns the distance at a pixel, or the nearest one that there is.
func (s shore) at(pixel vec) float32 {
	x, y := min(max(int(pixel.X), 0), s.width-1), min(max(int(pixel.Y), 0), len(s.distances)/s.width-1)
	return s.distances[y*s.width+x]
}

// strew returns the rocks that stand on the reefs, from north to south. They crowd
// along the shore, and leave the inside of an island green.
func (s shore) strew(p pen, reefs []circle) (boulders []circle) {
	for _, reef := range reefs {
		seed, count := reef.seed(), 3+int(min(reef.radius, 20))
		if reef.radius < palmsFrom || chance(seed, 97) > 0.35 {
			peak := polar(0.25*reef.radius, reef.peakTurn())
			radius := min(reef.radius, 3.8) * (0.42 + 0.25*chance(seed, 95))
			boulders = append(boulders, circle{reef.centre.Add(peak), radius})
		}
		for i := range count {
			radius := min(reef.radius, 4) * (0.17 + 0.3*chance(seed, i)*chance(seed, i+25))
			out := polar(1, (float64(i)+0.9*chance(seed, i+50))/float64(count))
			if s.at(p.pixel(reef.centre.Add(out.Scale(reef.radius)))) > -0.5 {
				boulders = append(boulders, circle{reef.centre.Add(out.Scale(reef.radius + 0.1 - 0.85*radius)), radius})
			}
		}
	}
	boulders = slices.DeleteFunc(boulders, func(b circle) bool { return b.radius*p.size() < 1.5 }) // too small to see
	slices.SortStableFunc(boulders, func(a, b circle) int { return cmp.Compare(a.centre.Y, b.centre.Y) })
	return boulders
}

// crag paints a faceted lump of radius 1 and a height, and returns its flat top.
func crag(p pen, seed int, height float64, dark, middle, bright ink) (top shape) {
	const sides = 7
	foot := make(shape, sides)
	for i := range foot {
		turn := (float64(i) + 0.3*spread(seed, i+10)) / sides
		foot[i] = polar(0.9+0.14*chance(seed, i), turn+chance(seed, 30))
		top = append(top, polar(0.42+0.2*chance(seed, i+20), turn+chance(seed, 30)+0.04).Add(xy(-0.05, -height*0.7)))
	}
	p.fill(dark, foot, top)
	facet := func(facing vec, corners ...vec) {
		lit := facing.Unit().Dot(xy(-0.85, -0.5))
		color := middle.mix(bright, max(lit, 0)*0.8).mix(dark, max(-lit, 0)*0.85)
		p.fill(color, corners, shape(corners).outline(0.5/p.size()))
	}
	for _, near := range [...]bool{false, true} {
		for i := range sides {
			next := (i + 1) % sides
			if facing := foot[i].Add(foot[next]); (facing.Y > 0) == near {
				facet(facing, foot[i], foot[next], top[i])
				facet(foot[next], foot[next], top[next], top[i])
			}
		}
	}
	p.fill(middle.mix(bright, 0.7), top)
	return top
}

// bush paints a shrub, and every other one in flower.
func bush(p pen, seed int) {
	leaves := []shape{disc(-0.3, 0.05, 0.38), disc(0.3, 0.08, 0.34), disc(0, -0.2, 0.42)}
	p.cast(0.18).fill(shadow.thin(0.3), leaves...)
	p.model(paint(0x2c7f44), leaves...)
	if seed%2 == 0 {
		p.fill(paint(0xffd9e6), disc(-0.3, -0.05, 0.08), disc(0.05, -0.32, 0.08), disc(0.25, 0.05, 0.08))
	}
}

// palm paints a tree whose foot is at the origin.
func palm(p pen, seed int) {
	const leaves = 7
	crown := xy(0.4*spread(seed, 6), -0.75)
	var fronds []shape
	for i := range leaves {
		turn := float64(i)/leaves + chance(seed, 5)
		frond := trace(8, func(t float64) vec { return polar(t*0.95, turn+0.05*t*t).Add(xy(0, 0.22*t*t)) })
		fronds = append(fronds, frond.brush(0.3))
	}
	p.cast(0.3).soft(shadow.thin(0.35), 0.08, fronds...)
	p.model(paint(0x8a5a33), line(0.16, 0, 0, 0.02, -0.4, crown.X, crown.Y))
	for i, frond := range fronds {
		p.at(crown).edged(paint(0x1f9a55).mix(paint(0x8ad64a), 0.6*float64(i%2)), 0.03, frond)
	}
	p.at(crown).fill(paint(0x6b4423), disc(-0.05, 0.04, 0.08), disc(0.08, 0.02, 0.08))
}
