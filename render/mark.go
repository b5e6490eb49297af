package render

import (
	"math"
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// mark is a sign on the water. Whatever the scene has to say without words or
// bodies it says in marks, so a style that draws each shape can show anything.
type mark struct {
	shape       shape
	at, to      physics.Vec
	radius      float64
	phase       float64 // how far it has turned, marched or flown
	fade        float64 // from 0 when it is whole to 1 when it is gone
	count, seed int     // the seed varies what looks random
	spreads     bool    // from an event, fast and far, which a fine style can show in less room
	color       grid.Color
	glyph       string // what the text style draws it with; it leaves out a mark without one
}

// shape says how a mark's fields are read.
type shape int

const (
	ring      shape = iota // a circle round at, which thins as it fades
	dots                   // count of them round at, turned by phase of a gap
	line                   // from at to to
	dashes                 // from at to to, marched on by phase of a dash and its gap
	arrow                  // a head as long as radius, with its tip at at, along the direction to
	arrows                 // all over the sea, along the direction to, moved on by phase in units
	wake                   // foam that fans out from at, where it is radius wide, to to
	star                   // the flash of a blow
	splinters              // count planks, flown as far as radius
	flotsam                // planks and bubbles where a boat of radius went down
	hoisted                // somebody in the air
	border                 // lights round the sea, which change places with each whole phase
	ribbon                 // a warning tape along the top of the sea
)

const (
	wakeSeconds  = 0.8 // a wake reaches back to where the boat was this long ago
	minWakeSpeed = 1.5 // units/s

	courseFrom, courseTo = 3.5, 6.0 // radii ahead
	captainHalo          = 4.5      // units
	edgeInSight          = 5        // radii

	buoys            = 16
	ticksPerBuoyStep = 40
	ticksPerBubble   = 12
	ticksPerPulse    = 60
)

// waterMarks shows those that ice, rafts and fog cover.
func (s *scene) waterMarks(show func(mark)) {
	for _, v := range s.vessels() {
		if speed := v.Velocity.Len(); speed >= minWakeSpeed && !v.ghost {
			radius := s.view.Rules.Boat.Radius
			end := v.Position.Sub(v.Velocity.Unit().Scale(radius + speed*wakeSeconds))
			show(mark{shape: wake, at: v.Position, to: end, radius: radius, color: s.foam, glyph: "~"})
		}
	}
	s.markHappenings(show)
}

// topMarks shows those that only swimmers, boats and labels cover.
func (s *scene) topMarks(show func(mark)) {
	if s.zone.Radius > 0 && slices.ContainsFunc(s.view.Boats, isLoaded) && !s.isShipBusy() {
		turn := float64(s.view.Tick/ticksPerBuoyStep%3) / 3
		show(mark{
			shape: dots, at: s.zone.Centre, radius: s.zone.Radius, count: buoys, phase: turn, color: s.good, glyph: ":",
		})
	}
	if next, announced := s.coming(); announced && s.framed {
		show(mark{shape: ribbon, color: next.color, glyph: "!"})
	}
	for _, event := range s.view.Events {
		s.markEvent(event, show)
	}
	for swimmer := range s.swimmers {
		if swimmer.Captain {
			s.markCaptain(swimmer.Position, captainHalo, show)
		}
	}
	for player, boat := range s.view.Boats[:s.boats] {
		if boat.State == sim.Sunk && !boat.Out {
			show(mark{
				shape: flotsam, at: boat.Position, radius: s.view.Rules.Boat.Radius,
				seed: int(s.view.Tick / ticksPerBubble), color: s.shades[player], glyph: "x",
			})
		}
	}
	for _, v := range s.vessels() {
		if !v.ghost {
			s.markEdges(&v, show)
			s.markCourse(&v, show)
			s.markActivity(&v, show)
		}
	}
}

// markEdges lights the stretch of the sea's edge that a boat is close to.
func (s *scene) markEdges(v *vessel, show func(mark)) {
	size, here, reach := s.view.Rules.Sea.Size(), v.Position, edgeInSight*v.radius
	for side, edge := range [...]physics.Vec{{X: here.X}, {X: size.X, Y: here.Y}, {X: here.X, Y: size.Y}, {Y: here.Y}} {
		if gap := edge.Sub(here).Len(); gap < reach && s.framed {
			along := sim.Heading(side * sim.Headings / 4).Vec().Right().Scale(math.Sqrt(reach*reach - gap*gap))
			glyph := nthGlyph("-|", side%2)
			show(mark{shape: line, at: edge.Sub(along), to: edge.Add(along), color: s.surf, glyph: glyph})
		}
	}
}

// markCourse shows the line that a boat will row along, with an arrowhead while
// it can sprint, or else the way to the crash that it is heading for.
func (s *scene) markCourse(v *vessel, show func(mark)) {
	if v.doomed {
		show(mark{shape: line, at: v.Position, to: v.impact, color: s.alarm, glyph: "!"})
		return
	}
	if v.crowded && s.isShipBusy() {
		return
	}
	tip := v.at(courseTo, 0)
	show(mark{shape: line, at: v.at(courseFrom, 0), to: tip, color: v.shade, glyph: s.either("•", "+")})
	if s.canSprint(v.Boat) {
		show(mark{shape: arrow, at: tip, to: v.Heading.Vec(), radius: 0.7 * v.radius, color: v.shade})
	}
}

func (s *scene) canSprint(boat sim.Boat) bool {
	return s.traits.FifthKey == sim.Sprint && boat.Charge >= 1
}

// markActivity shows round a boat that it sprints, lies at anchor or has the captain.
func (s *scene) markActivity(v *vessel, show func(mark)) {
	if v.Captain {
		s.markCaptain(v.Position, 3.3*v.radius, show)
	}
	if v.Anchored {
		show(mark{shape: dots, at: v.Position, radius: 3 * v.radius, count: 14, color: s.grey, glyph: "o"})
		show(mark{shape: line, at: v.Position, to: v.at(-3, 0), color: s.grey})
	}
	if v.Sprinting {
		show(mark{shape: line, at: v.at(-1, -1), to: v.at(-5.5, -1.3), color: s.foam, glyph: "="})
		show(mark{shape: line, at: v.at(-1, 1), to: v.at(-5.5, 1.3), color: s.foam, glyph: "="})
		show(mark{shape: line, at: v.at(-1, 0), to: v.at(-7, 0), color: v.shade, glyph: "="})
	}
}

// markCaptain circles the liner's captain, wherever he is.
func (s *scene) markCaptain(centre physics.Vec, radius float64, show func(mark)) {
	for _, dash := range [...]float64{0, 0.2, 0.4} {
		turn := s.pulse() + dash
		show(mark{shape: dots, at: centre, radius: radius, count: 6, phase: turn, color: s.gold, glyph: "*"})
	}
}

// pulse climbs from 0 to 1 every second, in a few steps.
func (s *scene) pulse() float64 {
	const steps = 6
	return float64(s.view.Tick%ticksPerPulse*steps/ticksPerPulse) / steps
}
