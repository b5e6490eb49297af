package render

import (
	"slices"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// adviceTicks is how long a happening keeps its advice after it starts.
const adviceTicks = 3 * sim.TicksPerSecond

// announcement is the wording and the colour of a kind of happening.
type announcement struct {
	name, advice string // in English
	color        grid.Color
}

func (t *theme) announcement(kind sim.HappeningKind) announcement {
	switch kind {
	case sim.IcebergsDrift:
		return announcement{"ICEBERGS", "keep clear", t.ice[2]}
	case sim.CurrentRuns:
		return announcement{"CURRENT", "it carries everyone", t.ice[1]}
	case sim.RaftAppears:
		return announcement{"RAFT", "stop beside it", t.orange}
	case sim.CaptainAppears:
		return announcement{"CAPTAIN", "bring him to the Asimov", t.gold}
	case sim.FogFalls:
		return announcement{"FOG", "remember the swimmers", t.grey}
	case sim.ShipSails:
		return announcement{"THE ASIMOV SAILS", "follow her", t.good}
	}
	return announcement{"FINALE", "points count", t.gold}
}

// coming returns the next happening that is announced, but has not begun.
func (s *scene) coming() (next sim.Happening, announced bool) {
	for _, h := range s.view.Happenings {
		if s.view.Tick < h.Start && !s.view.Over() {
			return h, true
		}
	}
	return next, false
}

func (s *scene) topRow() box { return box{s.sea.first, point{s.sea.last.x, s.sea.first.y + 1}} }

// drawRibbon stretches a warning across the top of the sea. Boats pass over it.
func (s *scene) drawRibbon() {
	next, announced := s.coming()
	if !announced {
		return
	}
	color := s.announcement(next.Kind).color
	for p := range s.topRow().points {
		switch {
		case !s.pixels:
			s.put(p, "!", grid.Style{Fg: color})
		case (p.x+p.y)%6 < 4:
			s.plot(p, color)
		default:
			s.plot(p, s.ink)
		}
	}
}

// drawAnnouncements names what is coming and what runs, at the top of the sea.
func (s *scene) drawAnnouncements() {
	if s.view.Over() {
		return
	}
	if next, announced := s.coming(); announced {
		s.drawAnnouncement(next)
	}
	for i, h := range s.view.Happenings {
		sameKind := func(other sim.Happening) bool { return other.Kind == h.Kind }
		if slices.ContainsFunc(s.view.Happenings[i+1:], sameKind) {
			continue // the latest speaks for all
		}
		// These two can be seen for themselves, and may stay to the end.
		plain := h.Kind == sim.IcebergsDrift || h.Kind == sim.CaptainAppears
		if age := s.view.Tick - h.Start; age >= 0 && (age < adviceTicks || !plain) {
			s.drawAnnouncement(h)
		}
	}
}

func (s *scene) drawAnnouncement(h sim.Happening) {
	wording, age := s.announcement(h.Kind), s.view.Tick-h.Start
	plain := s.label(wording.color)
	bold := plain
	bold.Bold = true
	var b lineBuilder
	b.add(plain, " ")
	b.add(bold, s.translate(wording.name))
	b.add(plain, " ")
	if age < 0 {
		b.add(plain, s.translate("in"), " ")
		b.addNumber(bold, wholeSeconds(-age))
		b.add(plain, " ")
	}
	if age < adviceTicks || h.Kind == sim.Finale {
		b.add(plain, "- ", s.translate(wording.advice), " ")
	}
	if h.Kind == sim.Finale {
		b.add(bold, s.either("×", "x"))
		b.addNumber(bold, s.view.Rules.Gale.FinaleFactor)
		b.add(plain, " ")
	}
	top, aside := point{(s.sea.first.x + s.sea.last.x + 1) / 2, s.sea.first.y}, b.width()+2
	below, bottom := top.add(0, pixelsPerRow), point{top.x, s.sea.last.y}
	s.writeClear(b.line(), top, top.add(aside, 0), top.add(-aside, 0), below, bottom)
}
