package render

import (
	"image"
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	arrowsApart   = 16 // pixels, between the arrows of a current
	ticksPerPulse = 60
)

// marking is a sign on the water that tells of a happening. Zero is none.
type marking int

const (
	stillArrows     marking = iota + 1 // all over the sea, along its Velocity
	iceCourses                         // from its Position along its Velocity, and the mirror image
	raftTarget                         // at its Position
	passengerTarget                    // at its Position
	shipRoute                          // from the ship to its Position
	borderLights                       // round the sea
)

func (s *scene) drawMarking(m marking, h sim.Happening, color grid.Color) {
	switch m {
	case stillArrows:
		s.drawCurrent(h.Velocity.Unit(), 0, s.wave)
	case iceCourses:
		mirrored := physics.Vec{X: s.view.Rules.Sea.Size().X - h.Position.X, Y: h.Position.Y}
		s.drawIceCourse(h.Position, h.Velocity, color)
		s.drawIceCourse(mirrored, physics.Vec{X: -h.Velocity.X, Y: h.Velocity.Y}, color)
	case raftTarget:
		s.drawTarget(sim.Circle{Centre: h.Position, Radius: s.view.Rules.Gale.RaftRadius}, color)
	case passengerTarget:
		s.drawTarget(sim.Circle{Centre: h.Position, Radius: 2}, color)
	case shipRoute:
		s.drawTrail(s.view.Ship.Centre, h.Position, color)
		s.drawRing(sim.Circle{Centre: h.Position, Radius: s.view.Ship.Radius}, 12, 0, color, "+")
	case borderLights:
		s.drawBorder(color)
	}
}

func (s *scene) drawIceCourse(from, velocity physics.Vec, color grid.Color) {
	const seconds = 6
	radius := s.view.Rules.Gale.IcebergRadius
	s.drawOutline(sim.Circle{Centre: from, Radius: radius}, color)
	to := from.Add(velocity.Scale(seconds))
	s.drawTrail(from.Add(velocity.Unit().Scale(radius)), to, color)
	s.drawArrow(s.project(to), velocity.Unit(), color)
}

func (s *scene) drawOutline(circle sim.Circle, color grid.Color) {
	circle.Centre = s.place(s.pixel(circle.Centre)) // for an even ring
	s.drawRing(circle, 4*max(round(1.4*circle.Radius*s.zoom()), 2), 0, color, "+")
}

// drawTarget outlines a circle, with a second ring that keeps closing in on it.
func (s *scene) drawTarget(circle sim.Circle, color grid.Color) {
	s.drawOutline(circle, color)
	circle.Radius += 6 * (1 - s.pulse())
	s.drawRing(circle, 12, 0, color, ".")
}

// pulse climbs from 0 to 1 every second, in a few steps.
func (s *scene) pulse() float64 {
	const steps = 6
	return float64(s.view.Tick%ticksPerPulse*steps/ticksPerPulse) / steps
}

// drawTrail draws dashes that march from one place to another.
func (s *scene) drawTrail(from, to physics.Vec, color grid.Color) {
	step := -int(s.view.Tick / ticksPerOarBeat)
	for p := range segment(s.pixel(from), s.pixel(to)) {
		step++
		if step&3 < 2 {
			s.onWater(p, color, ":")
		}
	}
}

// drawCurrent covers the sea with arrows that have travelled so many units.
func (s *scene) drawCurrent(direction physics.Vec, travelled float64, color grid.Color) {
	shift := s.stretch(direction.Scale(travelled))
	const period = 2 * arrowsApart // as every other row is staggered
	start := s.sea.Min.Add(image.Pt(round(shift.X)%period-period, round(shift.Y)%period-period))
	for y := start.Y; y < s.sea.Max.Y+arrowsApart; y += arrowsApart {
		stagger := (y - start.Y) / arrowsApart % 2 * arrowsApart / 2
		for x := start.X + stagger + arrowsApart/4; x < s.sea.Max.X+arrowsApart; x += arrowsApart {
			s.drawArrow(image.Pt(x, y), direction, color)
		}
	}
}

func (s *scene) drawArrow(tip image.Point, direction physics.Vec, color grid.Color) {
	if !s.pixels {
		eighth := round(math.Atan2(direction.X, -direction.Y)/(math.Pi/4)) & 7
		glyph := nthGlyph(s.either("↑↗→↘↓↙←↖", `A/>\V/<\`), eighth)
		for aside := -1; aside <= 1; aside++ {
			s.onWater(tip.Add(image.Pt(aside, 0)), s.ice[1], glyph)
		}
		return
	}
	for _, wing := range [...]physics.Vec{direction.Right().Scale(3), direction.Right().Scale(-3)} {
		for p := range segment(tip, toward(tip, wing.Sub(direction.Scale(3)))) {
			s.onWater(p, color, "")
		}
	}
}

// drawBorder runs lights round the edge of the sea.
func (s *scene) drawBorder(color grid.Color) {
	beat := 0
	if !s.options.Steady {
		beat = int(s.view.Tick / ticksPerPulse)
	}
	first, last := s.sea.Min, s.sea.Max.Sub(image.Pt(1, 1))
	corners := [...]image.Point{first, image.Pt(last.X, first.Y), last, image.Pt(first.X, last.Y), first}
	for side := range 4 {
		for p := range segment(corners[side], corners[side+1]) {
			if ((p.X+p.Y)/4+beat)%2 == 0 {
				s.onWater(p, color, "$")
			} else {
				s.onWater(p, s.vestAboard, "")
			}
		}
	}
}
