package render

import (
	"cmp"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// A boat is measured in its radii. It is drawn longer than the disc that
// collides, as a heading needs the length to show.
const (
	bowLength, sternLength = 2.6, 1.7
	whiteBowFrom           = 1.1
	oarLength              = 2.2
	aimFrom, aimTo         = 3.5, 6
	minBoatRadius          = 1.9 // pixels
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
	f := figure{
		Boat:     boat,
		player:   player,
		centre:   s.pixel(boat.Position),
		ahead:    s.stretch(boat.Heading.Vec()).Unit(),
		radius:   max(s.view.Rules.Boat.Radius*s.zoom(), minBoatRadius),
		blinking: boat.Safe && s.view.Tick/ticksPerBlink%2 == 0,
	}
	// At an edge, a boat stands off far enough for its bow to show.
	bow := f.at(bowLength, 0)
	shown := s.sea.nearest(bow)
	f.centre = f.centre.add(shown.x-bow.x, shown.y-bow.y)
	return f
}

// at returns the pixel that lies so many radii ahead and to starboard.
func (f *figure) at(ahead, starboard float64) point {
	return f.centre.toward(f.ahead.Scale(ahead).Add(f.ahead.Right().Scale(starboard)).Scale(f.radius))
}

func (s *scene) drawBoats() {
	for player := range s.view.Boats {
		s.drawBoat(sim.Player(player))
	}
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

// drawAim marks the line that the boat will row along. It tells all sixteen
// headings apart, which a hull of a few pixels cannot.
func (s *scene) drawAim(f *figure) {
	if s.pixels {
		// A dash, as dots would be lost among the swimmers.
		onePixel := 1 / (f.radius * max(math.Abs(f.ahead.X), math.Abs(f.ahead.Y)))
		for radii := float64(aimTo); radii > aimFrom+onePixel/2; radii -= onePixel {
			s.plotBehind(f.at(radii, 0), s.water.Blend(s.players[f.player], 0.7))
		}
		return
	}
	glyph := s.either(nthGlyph("•+", int(f.player)), nthGlyph("o+", int(f.player)))
	for _, radii := range [...]float64{aimFrom, (aimFrom + aimTo) / 2, aimTo} {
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
		offset := physics.Vec{X: float64(p.x - f.centre.x), Y: float64(p.y - f.centre.y)}
		paint := color
		switch ahead, aside := f.measure(offset); {
		case ahead > whiteBowFrom+aside/2:
			paint = s.white
		case -0.8 < ahead && ahead < 0.5 && aside < 0.33:
			paint = shade
		}
		switch share := f.coverage(offset); { // half-tones smooth a slanting edge
		case share > 0.6:
			s.plot(p, paint)
		case share > 0.4:
			s.plot(p, s.water.Blend(paint, 0.5))
		}
	}
	if f.Aboard > 0 {
		s.write(f.centre, phrase{}.number(f.Aboard), s.label(color))
	}
}

// coverage returns the share of a pixel that the hull covers.
func (f *figure) coverage(offset physics.Vec) (share float64) {
	const samples = 3
	for i := range samples * samples {
		if f.covers(offset.Add(physics.Vec{X: float64(i%samples-1) / samples, Y: float64(i/samples-1) / samples})) {
			share += 1.0 / (samples * samples)
		}
	}
	return share
}

// measure returns how many radii an offset in pixels lies ahead, and to either side.
func (f *figure) measure(offset physics.Vec) (ahead, aside float64) {
	return offset.Dot(f.ahead) / f.radius, math.Abs(offset.Dot(f.ahead.Right())) / f.radius
}

// covers is the outline of the boats. The first player's is a skiff with a
// square stern, and the second's has a swallow's tail.
func (f *figure) covers(offset physics.Vec) bool {
	ahead, aside := f.measure(offset)
	if f.player == sim.Player1 {
		taper := max((ahead+0.3)/(bowLength+0.3), -ahead/(2*sternLength))
		return ahead >= -sternLength && aside <= 0.85*(1-taper*taper)
	}
	return ahead >= max(-0.8-1.1*aside, -2) && aside <= min((bowLength-ahead)*0.36, 1.2)
}

// drawOars sweeps the blades back when rowing ahead, and forward when astern.
func (s *scene) drawOars(f *figure) {
	if f.Oars == sim.Rest {
		return
	}
	sweep := float64(f.Oars) * [...]float64{0.8, 0.2, -0.5, 0.2}[s.view.Tick/ticksPerOarBeat%4]
	for _, side := range [...]float64{-1, 1} {
		for out := 0.5; out <= 1; out += 0.5 / f.radius {
			s.plotBehind(f.at(sweep*out, side*out*oarLength), s.brown)
		}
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
