package render

import (
	"slices"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// adviceTicks is how long a happening keeps its advice after it starts.
const adviceTicks = 3 * sim.TicksPerSecond

// herald is how a kind of happening is announced.
type herald struct {
	name, advice string // in English
	color        grid.Color
}

func (t *theme) herald(kind sim.HappeningKind) herald {
	switch kind {
	case sim.IcebergsDrift:
		return herald{"ICEBERGS", "keep clear", t.ice[2]}
	case sim.CurrentRuns:
		return herald{"CURRENT", "it carries everyone", t.ice[1]}
	case sim.RaftAppears:
		return herald{"RAFT", "stop beside it", t.orange}
	case sim.CaptainAppears:
		return herald{"CAPTAIN", "bring him to the Asimov", t.gold}
	case sim.FogFalls:
		return herald{"FOG", "remember the swimmers", t.grey}
	case sim.ShipSails:
		return herald{"THE ASIMOV SAILS", "follow her", t.good}
	}
	return herald{"FINALE", "points count", t.gold}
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
	color := s.herald(next.Kind).color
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

// drawHeralds names what is coming and what runs, at the top of the sea.
func (s *scene) drawHeralds() {
	if s.view.Over() {
		return
	}
	if next, announced := s.coming(); announced {
		s.drawHerald(next)
	}
	for i, h := range s.view.Happenings {
		sameKind := func(other sim.Happening) bool { return other.Kind == h.Kind }
		if slices.ContainsFunc(s.view.Happenings[i+1:], sameKind) {
			continue // the latest speaks for all
		}
		// These two can be seen for themselves, and may stay to the end.
		plain := h.Kind == sim.IcebergsDrift || h.Kind == sim.CaptainAppears
		if age := s.view.Tick - h.Start; age >= 0 && (age < adviceTicks || !plain) {
			s.drawHerald(h)
		}
	}
}

func (s *scene) drawHerald(h sim.Happening) {
	var room words
	herald, age := s.herald(h.Kind), s.view.Tick-h.Start
	plain := s.label(herald.color)
	bold := plain
	bold.Bold = true
	line := append(grid.Line(room[:0]), plain.Say(" "), bold.Say(s.say(herald.name)), plain.Say(" "))
	if age < 0 {
		line = append(line, plain.Say(s.say("in")), plain.Say(" "))
		line = append(number(line, wholeSeconds(-age), bold), plain.Say(" "))
	}
	if age < adviceTicks || h.Kind == sim.Finale {
		line = append(line, plain.Say("- "), plain.Say(s.say(herald.advice)), plain.Say(" "))
	}
	if h.Kind == sim.Finale {
		line = append(line, bold.Say(s.either("×", "x")))
		line = append(number(line, s.view.Rules.Gale.FinaleFactor, bold), plain.Say(" "))
	}
	top, aside := point{(s.sea.first.x + s.sea.last.x + 1) / 2, s.sea.first.y}, line.Width()+2
	s.writeClear(line, top, top.add(aside, 0), top.add(-aside, 0), top.add(0, pixelsPerRow), point{top.x, s.sea.last.y})
}

// wholeSeconds rounds up, as a countdown does.
func wholeSeconds(ticks sim.Tick) int {
	return int((ticks + sim.TicksPerSecond - 1) / sim.TicksPerSecond)
}
