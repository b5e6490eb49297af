package render

import (
	"image"
	"math"
	"slices"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// happeningRow says how a kind of happening is shown. It holds no drawing
// function, because a call through one would put the scene on the heap.
type happeningRow struct {
	name, advice     string // in English
	color            func(theme) grid.Color
	warning, running marking // on the water, before it starts and after
	obvious          bool    // it can be seen for itself, so its name goes when its advice does
	multiplies       bool    // its advice stays, and ends with the factor for points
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
		warning: raftTarget,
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

// drawHappenings marks on the water where each happening is about to be, and what runs now.
func (s *scene) drawHappenings() {
	for _, h := range s.happenings {
		if h.age < 0 {
			s.drawMarking(h.row.warning, h.Happening, h.color)
		} else {
			s.drawMarking(h.row.running, h.Happening, h.color)
		}
	}
	if speed := s.view.Current.Len(); speed > 0 && !s.view.Over() {
		s.drawCurrent(s.view.Current.Unit(), 2*math.Floor(speed*s.view.Tick.Seconds()), s.foam)
	}
}

func (s *scene) topRow() image.Rectangle {
	return grid.Rect(s.sea.Min.X, s.sea.Min.Y, s.sea.Dx(), pixelsPerRow)
}

// drawRibbon stretches a warning across the top of the sea. Boats pass over it.
func (s *scene) drawRibbon() {
	next, announced := s.coming()
	if !announced {
		return
	}
	for p := range grid.Points(s.topRow()) {
		switch {
		case !s.pixels:
			s.put(p, "!", grid.Style{Fg: next.color})
		case (p.X+p.Y)%6 < 4:
			s.plot(p, next.color)
		default:
			s.plot(p, s.ink)
		}
	}
}

// drawAnnouncements names what is coming and what runs, at the top of the sea.
func (s *scene) drawAnnouncements() {
	if next, announced := s.coming(); announced {
		s.drawAnnouncement(next)
	}
	for i, h := range s.happenings {
		sameKind := func(other sim.Happening) bool { return other.Kind == h.Kind }
		if slices.ContainsFunc(s.view.Happenings[i+1:], sameKind) {
			continue // only the latest of a kind is named
		}
		if h.age >= 0 && (h.age < adviceTicks || !h.row.obvious) {
			s.drawAnnouncement(h)
		}
	}
}

func (s *scene) drawAnnouncement(h happening) {
	var b lineBuilder
	s.addAnnouncement(&b, h)
	top, aside := image.Pt((s.sea.Min.X+s.sea.Max.X)/2, s.sea.Min.Y), image.Pt(b.width()+2, 0)
	below, bottom := top.Add(image.Pt(0, pixelsPerRow)), image.Pt(top.X, s.sea.Max.Y-1)
	s.writeClear(b.line(), top, top.Add(aside), top.Sub(aside), below, bottom)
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
