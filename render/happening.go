package render

import (
	"math"
	"slices"

	"github.com/castaways/castaways/physics"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// happeningRow says how a kind of happening is shown. It holds no marking
// function, because a call through one would put the scene on the heap.
type happeningRow struct {
	name, advice     string // in English
	color            func(theme) grid.Color
	warning, running marking              // on the water, before it starts and after
	obvious          bool                 // it can be seen on the sea, so it is named only as it starts
	spent            func(*sim.View) bool // if set, says when nothing is left of it to name
	multiplies       bool                 // its advice stays, and ends with the factor for points
}

// happeningTable has one row for each kind. A kind without a row is not shown.
var happeningTable = map[sim.HappeningKind]happeningRow{
	sim.IcebergsDrift: {
		name: "ICEBERGS", advice: "keep clear", color: func(t theme) grid.Color { return t.ice[2] },
		warning: iceCourses, obvious: true,
	},
	sim.CurrentRuns: {
		name: "CURRENT", advice: "it carries everyone", color: func(t theme) grid.Color { return t.ice[1] },
		warning: stillArrows,
	},
	sim.RaftAppears: {
		name: "RAFT", advice: "stop beside it", color: func(t theme) grid.Color { return t.orange },
		warning: raftTarget, obvious: true, spent: areRaftsEmpty,
	},
	sim.CaptainAppears: {
		name: "CAPTAIN", advice: "bring him to the Asimov", color: func(t theme) grid.Color { return t.gold },
		warning: passengerTarget, obvious: true,
	},
	sim.FogFalls: {
		name: "FOG", advice: "remember the swimmers", color: func(t theme) grid.Color { return t.grey },
	},
	sim.ShipSails: {
		name: "THE ASIMOV SAILS", advice: "follow her", color: func(t theme) grid.Color { return t.good },
		warning: shipRoute, running: shipRoute,
	},
	sim.Finale: {
		name: "FINALE", advice: "points count", color: func(t theme) grid.Color { return t.gold },
		running: borderLights, multiplies: true,
	},
}

// adviceTicks is how long a happening keeps its advice after it starts.
const adviceTicks = 3 * sim.TicksPerSecond

// happening is a happening with the way to show it.
type happening struct {
	sim.Happening
	row   happeningRow
	color grid.Color
	age   sim.Tick // negative while it is only announced
}

// happenings yields those of the view that are shown, each with its index there.
func (s *scene) happenings(yield func(int, happening) bool) {
	if s.view.Over() {
		return
	}
	for i, h := range s.view.Happenings {
		row, known := happeningTable[h.Kind]
		if known && !yield(i, happening{h, row, row.color(s.theme), s.view.Tick - h.Start}) {
			return
		}
	}
}

// coming returns the next happening that is announced, but has not begun.
func (s *scene) coming() (next happening, announced bool) {
	for _, h := range s.happenings {
		if h.age < 0 {
			return h, true
		}
	}
	return next, false
}

// marking is a set of marks that tells of a happening. Zero is none.
type marking int

const (
	stillArrows     marking = iota + 1 // all over the sea, along its Velocity
	iceCourses                         // from its Position along its Velocity, and the mirror image
	raftTarget                         // at its Position
	passengerTarget                    // at its Position
	shipRoute                          // from the ship to its Position
	borderLights                       // round the sea
)

// markHappenings shows on the water where each happening is about to be, and what runs now.
func (s *scene) markHappenings(show func(mark)) {
	for _, h := range s.happenings {
		s.markHappening(h, show)
	}
	if speed := s.view.Current.Len(); speed > 0 && !s.view.Over() {
		travelled := 2 * math.Floor(speed*s.view.Tick.Seconds())
		show(mark{shape: arrows, to: s.view.Current.Unit(), phase: travelled, color: s.foam, glyph: ">"})
	}
}

func (s *scene) markHappening(h happening, show func(mark)) {
	const iceSeconds, ticksPerDash = 6, 48
	gale, marking := &s.view.Rules.Gale, h.row.running
	if h.age < 0 {
		marking = h.row.warning
	}
	outline := func(centre physics.Vec, radius float64) {
		show(mark{shape: ring, at: centre, radius: radius, color: h.color, glyph: "+"})
	}
	target := func(radius float64) { // with a second ring that keeps closing in on it
		outline(h.Position, radius)
		show(mark{shape: dots, at: h.Position, radius: radius + 6*(1-s.pulse()), count: 12, color: h.color, glyph: "."})
	}
	trail := func(from, to physics.Vec) {
		marched := float64(s.view.Tick%ticksPerDash) / ticksPerDash
		show(mark{shape: dashes, at: from, to: to, phase: marched, color: h.color, glyph: ":"})
	}
	iceCourse := func(from, velocity physics.Vec) {
		to := from.Add(velocity.Scale(iceSeconds))
		outline(from, gale.IcebergRadius)
		trail(from.Add(velocity.Unit().Scale(gale.IcebergRadius)), to)
		show(mark{shape: arrow, at: to, to: velocity.Unit(), radius: 3, color: h.color, glyph: ">"})
	}
	switch marking {
	case stillArrows:
		show(mark{shape: arrows, to: h.Velocity.Unit(), color: s.wave, glyph: ">"})
	case iceCourses:
		mirrored := physics.Vec{X: s.view.Rules.Sea.Size().X - h.Position.X, Y: h.Position.Y}
		iceCourse(h.Position, h.Velocity)
		iceCourse(mirrored, physics.Vec{X: -h.Velocity.X, Y: h.Velocity.Y})
	case raftTarget:
		target(gale.RaftRadius)
	case passengerTarget:
		target(2)
	case shipRoute:
		trail(s.view.Ship.Centre, h.Position)
		show(mark{shape: dots, at: h.Position, radius: s.view.Ship.Radius, count: 12, color: h.color, glyph: "+"})
	case borderLights:
		lights := mark{shape: border, color: h.color, glyph: "$"}
		if !s.options.Steady {
			lights.phase = float64(s.view.Tick / ticksPerPulse)
		}
		show(lights)
	}
}

// isNamed reports whether a happening that has begun is named on the sea. Of a kind, only the latest is.
func (s *scene) isNamed(index int, h happening) bool {
	sameKind := func(other sim.Happening) bool { return other.Kind == h.Kind }
	spent := h.row.spent != nil && h.row.spent(s.view)
	return h.age >= 0 && (h.age < adviceTicks || !h.row.obvious) && !spent &&
		!slices.ContainsFunc(s.view.Happenings[index+1:], sameKind)
}

func areRaftsEmpty(view *sim.View) bool {
	return !slices.ContainsFunc(view.Rafts, func(raft sim.Raft) bool { return raft.People > 0 })
}

// addAnnouncement adds a happening's name, its countdown and its advice.
func (s *scene) addAnnouncement(b *lineBuilder, h happening) {
	plain := s.label(h.color)
	bold := plain
	bold.Bold = true
	b.add(plain, " ")
	b.add(bold, s.translate(h.row.name))
	b.add(plain, " ")
	if h.age < 0 {
		b.add(plain, s.translate("in"), " ")
		b.addNumber(bold, wholeSeconds(-h.age))
		b.add(plain, " ")
	}
	if h.age < adviceTicks || h.row.multiplies {
		b.add(plain, "- ", s.translate(h.row.advice), " ")
	}
	if h.row.multiplies {
		b.add(bold, s.either("×", "x"))
		b.addNumber(bold, s.view.Rules.Gale.FinaleFactor)
		b.add(plain, " ")
	}
}
