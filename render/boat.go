package render

import (
	"cmp"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// A hull is measured in boat radii. It is drawn longer than the disc that
// collides, as a heading needs the length to show.
const (
	bowLength, sternLength = 2.35, 1.7
	halfBeam               = 0.9
	oarLength              = 2
	minBoatRadius          = 1.8 // pixels
)

const (
	ticksPerBlink   = 8
	ticksPerOarBeat = 12
)

// figure is a boat as it lies on the grid.
type figure struct {
	sim.Boat
	player   sim.Player
	centre   point
	ahead    physics.Vec // of length 1, and stretched as the sea is
	radius   float64     // pixels
	blinking bool        // a safe boat is, half of the time
}

func (s *scene) figure(player sim.Player) figure {
	boat := s.view.Boats[player]
	return figure{
		Boat:     boat,
		player:   player,
		centre:   s.pixel(boat.Position),
		ahead:    s.stretch(boat.Heading.Vec()).Unit(),
		radius:   max(s.view.Rules.Boat.Radius*s.zoom(), minBoatRadius),
		blinking: boat.Safe && s.view.Tick/ticksPerBlink%2 == 0,
	}
}

// at returns the pixel that lies so many radii ahead and to starboard.
func (f *figure) at(ahead, starboard float64) point {
	return f.centre.toward(f.ahead.Scale(ahead).Add(f.ahead.Right().Scale(starboard)).Scale(f.radius))
}

func (s *scene) drawBoat(player sim.Player) {
	f := s.figure(player)
	if f.State == sim.Sunk {
		s.drawFlotsam(&f)
		return
	}
	s.drawAim(&f)
	if s.pixels {
		s.drawOars(&f)
		s.drawHull(&f)
	} else {
		s.drawTextBoat(&f)
	}
}

// drawAim dots the line that the boat will row along. It tells all sixteen
// headings apart, which a hull of a few pixels cannot.
func (s *scene) drawAim(f *figure) {
	glyph := s.either(nthGlyph("•+", int(f.player)), nthGlyph("o+", int(f.player)))
	for _, radii := range [...]float64{3.5, 4.75, 6} {
		s.speck(f.at(radii, 0), s.players[f.player], glyph)
	}
}

// drawHull draws an open boat: a bright rim round a dark floor, and a white bow.
func (s *scene) drawHull(f *figure) {
	color, shade := s.players[f.player], s.shades[f.player]
	if f.blinking {
		color, shade = shade, s.white
	}
	reach := int(f.radius*bowLength) + 1
	for p := range s.sea.overlap(box{f.centre.add(-reach, -reach), f.centre.add(reach, reach)}).points {
		switch ahead, aside := f.measure(p); {
		case !f.covers(p):
		case ahead > 1.4+aside/2:
			s.plot(p, s.white)
		case -0.8 < ahead && ahead < 0.75 && aside < 0.33:
			s.plot(p, shade)
		default:
			s.plot(p, color)
		}
	}
	if f.Aboard > 0 {
		s.write(f.centre, phrase{}.number(f.Aboard), s.label(color))
	}
}

// measure returns how many radii a pixel lies ahead of the centre, and to either side.
func (f *figure) measure(p point) (ahead, aside float64) {
	offset := physics.Vec{X: float64(p.x - f.centre.x), Y: float64(p.y - f.centre.y)}.Scale(1 / f.radius)
	return offset.Dot(f.ahead), math.Abs(offset.Dot(f.ahead.Right()))
}

// covers is the outline of the boats. The first player's is a skiff with a
// square stern, and the second's has a swallow's tail.
func (f *figure) covers(p point) bool {
	ahead, aside := f.measure(p)
	if f.player == sim.Player1 {
		taper := max(ahead/bowLength, -ahead/(2*sternLength))
		return ahead >= -sternLength && aside <= halfBeam*(1-taper*taper)
	}
	return ahead >= max(-0.9-1.2*aside, -1.95) && aside <= min((bowLength-ahead)*0.4, 1.1)
}

// drawOars sweeps the blades back when rowing ahead, and forward when astern.
func (s *scene) drawOars(f *figure) {
	if f.Oars == sim.Rest {
		return
	}
	sweep := float64(f.Oars) * [...]float64{0.8, 0.2, -0.5, 0.2}[s.view.Tick/ticksPerOarBeat%4]
	for _, side := range [...]float64{-1, 1} {
		for out := 0.5; out < 1; out += 0.5 / f.radius {
			s.plotBehind(f.at(sweep*out, side*out*oarLength), s.brown)
		}
		s.plotBehind(f.at(sweep, side*oarLength), s.foam)
	}
}

// drawTextBoat shows the load between the player's own brackets, and an arrow for a bow.
func (s *scene) drawTextBoat(f *figure) {
	bold := grid.Style{Fg: s.players[f.player], Bold: true}
	solid := s.label(bold.Fg)
	if f.blinking {
		solid = bold
	}
	opening, closing := brackets(f.player)
	body := say(opening).and(" ").number(f.Aboard)
	if f.Aboard < 10 {
		body = body.and(" ")
	}
	// At an edge, the boat stands off far enough for its bow to show.
	centre := box{s.sea.first.add(3, pixelsPerRow), s.sea.last.add(-3, -pixelsPerRow)}.nearest(f.centre)
	s.write(centre, body.and(closing), solid)

	// The bow has a cell of its own for each of the sixteen headings.
	columns := [sim.Headings]int{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1}
	rows := cmp.Compare(f.ahead.Y, 0)
	arrow := nthGlyph(s.either("▲▲◥▶▶▶◢▼▼▼◣◀◀◀◤▲", `^^/>>>\vvv/<<<\^`), int(f.Heading))
	s.put(centre.add(columns[f.Heading], rows*pixelsPerRow), arrow, bold)
}

// brackets are round for the first player and square for the second.
func brackets(player sim.Player) (opening, closing string) {
	return "(["[player:][:1], ")]"[player:][:1]
}

// drawFlotsam leaves planks and bubbles where a boat went down.
func (s *scene) drawFlotsam(f *figure) {
	beat := int(s.view.Tick / ticksPerOarBeat)
	for i := range 5 {
		bubble := bearing(noise(i, beat, 6)).Scale(f.radius * 2 * noise(i, beat, 7))
		s.speck(f.centre.toward(bubble), s.foam, "o")
	}
	for _, plank := range [...]point{{-3, -1}, {-2, -1}, {0, 2}, {1, 2}, {2, -2}, {3, -1}, {0, 0}} {
		s.speck(f.centre.add(plank.x, plank.y), s.shades[f.player], "x")
	}
}
