package render

import (
	"math"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	arrowsApart   = 16 // pixels, between the arrows of a current
	ticksPerPulse = 60
)

// drawHappenings marks on the water where each happening is about to be, and what runs now.
func (s *scene) drawHappenings() {
	if s.view.Over() {
		return
	}
	rules := &s.view.Rules.Gale
	for _, h := range s.view.Happenings {
		color, coming := s.announcement(h.Kind).color, s.view.Tick < h.Start
		switch {
		case h.Kind == sim.CurrentRuns && coming:
			s.drawCurrent(h.Velocity.Unit(), 0, s.wave)
		case h.Kind == sim.ShipSails:
			s.drawTrail(s.view.Ship.Centre, h.Position, color)
			s.drawRing(sim.Circle{Centre: h.Position, Radius: s.view.Ship.Radius}, 12, 0, color, "+")
		case h.Kind == sim.Finale && !coming:
			s.drawBorder(color)
		case !coming:
		case h.Kind == sim.IcebergsDrift:
			mirrored := physics.Vec{X: s.view.Rules.Sea.Size().X - h.Position.X, Y: h.Position.Y}
			s.drawIceCourse(h.Position, h.Velocity, color)
			s.drawIceCourse(mirrored, physics.Vec{X: -h.Velocity.X, Y: h.Velocity.Y}, color)
		case h.Kind == sim.RaftAppears:
			s.drawTarget(sim.Circle{Centre: h.Position, Radius: rules.RaftRadius}, color)
		case h.Kind == sim.CaptainAppears:
			s.drawTarget(sim.Circle{Centre: h.Position, Radius: 2}, color)
		}
	}
	if speed := s.view.Current.Len(); speed > 0 {
		s.drawCurrent(s.view.Current.Unit(), 2*math.Floor(speed*s.view.Tick.Seconds()), s.foam)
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
		if step++; step&3 < 2 {
			s.onWater(p, color, ":")
		}
	}
}

// drawCurrent covers the sea with arrows that have travelled so many units.
func (s *scene) drawCurrent(direction physics.Vec, travelled float64, color grid.Color) {
	shift := s.stretch(direction.Scale(travelled))
	start := s.sea.first.add(round(shift.X)%(2*arrowsApart)-2*arrowsApart, round(shift.Y)%(2*arrowsApart)-2*arrowsApart)
	for y := start.y; y <= s.sea.last.y+arrowsApart; y += arrowsApart {
		stagger := (y - start.y) / arrowsApart % 2 * arrowsApart / 2
		for x := start.x + stagger + arrowsApart/4; x <= s.sea.last.x+arrowsApart; x += arrowsApart {
			s.drawArrow(point{x, y}, direction, color)
		}
	}
}

func (s *scene) drawArrow(tip point, direction physics.Vec, color grid.Color) {
	if !s.pixels {
		eighth := round(math.Atan2(direction.X, -direction.Y)/(math.Pi/4)) & 7
		glyph := nthGlyph(s.either("↑↗→↘↓↙←↖", `A/>\V/<\`), eighth)
		for aside := -1; aside <= 1; aside++ {
			s.onWater(tip.add(aside, 0), s.ice[1], glyph)
		}
		return
	}
	for _, wing := range [...]physics.Vec{direction.Right().Scale(3), direction.Right().Scale(-3)} {
		for p := range segment(tip, tip.toward(wing.Sub(direction.Scale(3)))) {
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
	first, last := s.sea.first, s.sea.last
	corners := [...]point{first, {last.x, first.y}, last, {first.x, last.y}, first}
	for side := range 4 {
		for p := range segment(corners[side], corners[side+1]) {
			if ((p.x+p.y)/4+beat)%2 == 0 {
				s.onWater(p, color, "$")
			} else {
				s.onWater(p, s.vestAboard, "")
			}
		}
	}
}

// drawRafts draws each as an orange ring full of heads.
func (s *scene) drawRafts() {
	for _, raft := range s.view.Rafts {
		inside, seated := raft.Radius-1/s.zoom(), 0
		for p := range s.disc(raft.Circle) {
			switch {
			case !s.pixels:
				s.put(p, string(raftGlyph), s.label(s.orange))
			case s.place(p).Sub(raft.Centre).Len() > inside:
				s.plot(p, s.orange)
			case (p.x+p.y)%2 == 0 && seated < raft.People*max(round(s.zoom()), 1):
				s.plot(p, s.skins[0])
				seated++
			default:
				s.plot(p, s.planks)
			}
		}
	}
}

// drawHalo circles the liner's captain, wherever he is.
func (s *scene) drawHalo(centre physics.Vec, radius float64) {
	turn := s.pulse()
	for _, dash := range [...]float64{0, 0.2, 0.4} {
		s.drawRing(sim.Circle{Centre: centre, Radius: radius}, 6, turn+dash, s.gold, "*")
	}
}
