package render

import (
	"cmp"
	"image"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	ticksPerBlink   = 8
	ticksPerOarBeat = 12

	courseFrom, courseTo = 3.5, 6.0 // radii ahead
)

func (s *scene) drawBoats() {
	for _, f := range s.figures() {
		if f.Out {
			continue
		}
		if f.State == sim.Sunk {
			s.drawFlotsam(&f)
		} else {
			s.drawCourse(&f)
			s.drawActivity(&f)
		}
	}
	for _, f := range s.figures() {
		if f.State != sim.Sunk {
			s.drawBoat(&f)
		}
	}
}

func (s *scene) drawBoat(f *figure) {
	switch {
	case s.pixels:
		s.drawOars(f)
		s.drawHull(f)
	case s.blinks(f):
		s.drawTextBoat(f, grid.Style{Fg: s.players[f.player], Bold: true})
	default:
		s.drawTextBoat(f, s.label(s.players[f.player]))
	}
}

// drawActivity shows on the water round a boat that it sprints, lies at anchor or has the captain.
func (s *scene) drawActivity(f *figure) {
	if f.Captain {
		s.drawHalo(s.place(f.centre), 3.3*f.radius/s.zoom())
	}
	if f.Anchored {
		s.drawRing(sim.Circle{Centre: s.place(f.centre), Radius: 3 * f.radius / s.zoom()}, 14, 0, s.grey, "o")
		for p := range segment(f.centre, f.at(-3, 0)) {
			s.onWater(p, s.grey, "")
		}
	}
	if !f.Sprinting {
		return
	}
	for _, side := range [...]float64{-1, 0, 1} {
		color, length := s.white, 5.5
		if side == 0 {
			color, length = s.players[f.player], 7
		}
		for p := range segment(f.at(-1, side), f.at(-length, side*1.3)) {
			s.onWater(p, color, "=")
		}
	}
}

// blinks reports whether a boat is dimmed now, as it is half of the time while it is safe from rams.
func (s *scene) blinks(f *figure) bool {
	return f.Safe && (s.options.Steady || s.view.Tick/ticksPerBlink%2 == 0)
}

// drawGhost shows the bare outline of a boat from another round.
func (s *scene) drawGhost() {
	ghost := s.options.Ghost
	if ghost == nil || ghost.State == sim.Sunk {
		return
	}
	f := s.figure(sim.Player1, *ghost)
	if !s.pixels {
		s.writeOver(s.textCentre(&f), grid.Style{Fg: s.grey}.Say(":   :"))
		return
	}
	for p := range grid.Points(s.sea.Intersect(f.bounds())) {
		if part := f.part(p); part == rim || part == bow {
			s.plotBehind(p, s.foam)
		}
	}
}

// drawTextBoat shows the load between the player's own brackets, and an arrow for a bow.
func (s *scene) drawTextBoat(f *figure, style grid.Style) {
	const openings, closings = "([{|", ")]}|" // by player
	var b lineBuilder
	b.add(style, nthGlyph(openings, int(f.player)), " ")
	b.addNumber(style, f.Aboard)
	if f.Aboard < 10 {
		b.add(style, " ")
	}
	b.add(style, nthGlyph(closings, int(f.player)))
	centre := s.textCentre(f)
	s.writeOver(centre, b.line()...)

	// The bow has a cell of its own for each of the sixteen headings.
	columns := [sim.Headings]int{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1}
	rows := cmp.Compare(f.ahead.Y, 0)
	arrow := nthGlyph(s.either("↑↑↗→→→↘↓↓↓↙←←←↖↑", `^^/>>>\vvv/<<<\^`), int(f.Heading))
	s.put(centre.Add(image.Pt(columns[f.Heading], rows*pixelsPerRow)), arrow, style)
}

// drawFlotsam leaves planks and bubbles where a boat went down.
func (s *scene) drawFlotsam(f *figure) {
	beat := int(s.view.Tick / ticksPerOarBeat)
	for i := range 5 {
		bubble := bearing(noise(i, beat, 6)).Scale(f.radius * 2 * noise(i, beat, 7))
		s.onWater(toward(f.centre, bubble), s.foam, "o")
	}
	for _, plank := range [...]image.Point{{-3, -1}, {-2, -1}, {0, 2}, {1, 2}, {2, -2}, {3, -1}, {0, 0}} {
		s.speck(f.centre.Add(plank), s.shades[f.player], "x")
	}
}

// drawCourse marks the line that the boat will row along, or the way to the
// crash that it is heading for.
func (s *scene) drawCourse(f *figure) {
	if impact, crashes := s.foreseeCrash(f.Boat); crashes {
		s.drawWarning(f, s.pixel(impact))
		return
	}
	if !s.pixels {
		for _, radii := range [...]float64{courseFrom + 0.5, 5.2, courseTo + 0.6} {
			s.onWater(f.at(radii, 0), s.players[f.player], s.either("•", "+"))
		}
		return
	}
	// A dash, as dots would be lost among the swimmers.
	for p := range segment(f.at(courseFrom, 0), f.at(courseTo, 0)) {
		s.onWater(p, s.shades[f.player], "")
	}
}

// drawWarning runs a red line from a boat to an exclamation mark.
func (s *scene) drawWarning(f *figure, impact image.Point) {
	for p := range segment(f.centre, impact) {
		s.onWater(p, s.alarm, "!")
	}
	mark := grid.Style{Fg: s.white, Bg: s.rust, Bold: true, Reverse: s.rust == grid.Default}
	s.writeOver(toward(impact, f.ahead.Scale(1.5)), mark.Say(" ! "))
}
