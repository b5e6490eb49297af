package render

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// A hull is measured in boat radii. It is drawn longer than the disc that
// collides, as a heading needs the length to show.
const (
	bowLength, sternLength = 2.3, 1.6
	halfBeam               = 1.1
	minBoatRadius          = 1.6 // pixels
)

const (
	ticksPerBlink   = 8
	ticksPerOarBeat = 12
)

// figure is a boat as it lies on the grid.
type figure struct {
	sim.Boat
	player sim.Player
	centre point
	ahead  physics.Vec // of length 1, and stretched as the sea is
	radius float64     // pixels
}

func (s *scene) figure(player sim.Player) figure {
	boat := s.view.Boats[player]
	return figure{
		Boat:   boat,
		player: player,
		centre: s.pixel(boat.Position),
		ahead:  s.stretch(boat.Heading.Vec()).Unit(),
		radius: max(s.view.Rules.Boat.Radius*s.zoom(), minBoatRadius),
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
	color, shade := s.players[player], s.shades[player]
	if f.Safe && s.view.Tick/ticksPerBlink%2 == 0 {
		color, shade = s.white, color
	}
	s.drawAim(&f)
	if s.pixels {
		s.drawOars(&f)
		s.drawHull(&f, color, shade)
	} else {
		s.drawTextBoat(&f, color)
	}
}

// drawAim dots the line that the boat will row along. It tells all sixteen
// headings apart, which a hull of a few pixels cannot.
func (s *scene) drawAim(f *figure) {
	glyph := s.either(nthGlyph("•+", int(f.player)), nthGlyph("o+", int(f.player)))
	for _, radii := range [...]float64{3.5, 4.75, 6} {
		s.speck(f.at(radii, 0), s.shades[f.player], glyph)
	}
}

// drawHull gives the pixels that a hull only partly covers its darker shade.
func (s *scene) drawHull(f *figure, color, shade grid.Color) {
	reach := int(f.radius*bowLength) + 1
	area := box{s.sea.nearest(f.centre.add(-reach, -reach)), s.sea.nearest(f.centre.add(reach, reach))}
	for p := range area.points {
		switch quarters := f.covers(p); {
		case quarters >= 3:
			s.plot(p, color)
		case quarters == 2:
			s.plot(p, shade)
		}
	}
	if f.Aboard > 0 {
		s.write(f.centre, phrase{}.number(f.Aboard), s.label(color))
	}
}

// covers returns how many quarters of a pixel lie in the hull.
func (f *figure) covers(p point) (quarters int) {
	middle := physics.Vec{X: float64(p.x - f.centre.x), Y: float64(p.y - f.centre.y)}
	for _, quarter := range [...]physics.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
		offset := middle.Add(quarter.Scale(0.25)).Scale(1 / f.radius)
		if inHull(f.player, offset.Dot(f.ahead), math.Abs(offset.Dot(f.ahead.Right()))) {
			quarters++
		}
	}
	return quarters
}

// inHull is the outline of the boats. The first player's is a skiff with a
// square stern, and the second's a dart with a swallow's tail.
func inHull(player sim.Player, ahead, aside float64) bool {
	if player == sim.Player1 {
		taper := max(ahead+0.2, 0) / (bowLength + 0.2)
		return ahead >= -sternLength && aside <= halfBeam*0.85*(1-float64(taper*taper))
	}
	return ahead >= -0.8-aside && ahead >= -1.9 && aside <= (bowLength-ahead)*0.4
}

// drawOars sweeps the blades back when rowing ahead, and forward when astern.
func (s *scene) drawOars(f *figure) {
	if f.Oars == sim.Rest {
		return
	}
	sweep := float64(f.Oars) * [...]float64{0.8, 0.2, -0.5, 0.2}[s.view.Tick/ticksPerOarBeat%4]
	for _, side := range [...]float64{-1, 1} {
		for out := 0.5; out <= 1; out += 0.5 / f.radius {
			s.plot(f.at(sweep*out, side*out*1.8), s.wood)
		}
	}
}

// drawTextBoat shows the load between the player's own brackets, and an arrow for a bow.
func (s *scene) drawTextBoat(f *figure, color grid.Color) {
	opening, closing := brackets(f.player)
	body := say(opening).number(f.Aboard).and(closing)
	octant := int(f.Heading+1) / 2 % 8
	if f.Heading%4 == 1 { // between two arrows, take the nearer to north, east, south or west
		octant--
	}
	step := sim.Heading(2 * octant).Vec()
	bow := f.centre.add(round(step.X*2.4), round(step.Y)*pixelsPerRow)
	if step.X < 0 {
		bow.x -= 1 - body.width%2
	}
	s.write(f.centre, body, s.label(color))
	s.put(bow, nthGlyph(s.either("▲◥▶◢▼◣◀◤", `^/>\v/<\`), octant), grid.Style{Fg: color, Bold: true})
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
