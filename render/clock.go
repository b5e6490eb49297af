package render

import (
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const (
	hurrySeconds = 10 // the clock turns red
	gaugeWidth   = 10
)

// clock appends the time left, or on a sea without boats the time gone.
func (s *scene) clock(line grid.Line) grid.Line {
	seconds, style := int(s.view.Tick/sim.TicksPerSecond), s.bright(s.white)
	if s.view.Untimed {
		return line
	}
	if s.boats > 0 {
		if seconds = wholeSeconds(s.view.TicksLeft()); seconds <= hurrySeconds {
			style = s.label(s.alarm)
		} else if s.view.Running(sim.Finale) {
			style = s.label(s.gold)
		}
	}
	line = append(number(append(line, style.Say(" ")), seconds/60, style), style.Say(":"))
	return append(number(number(line, seconds%60/10, style), seconds%10, style), style.Say(" "))
}

// total appends the score of boats that row together, unless their quota shows it.
func (s *scene) total(line grid.Line) grid.Line {
	if !s.view.Friendly || s.boats < 2 || s.view.Goal <= 0 && s.view.Quota() > 0 {
		return line
	}
	score, _ := s.view.Totals()
	var scratch words
	plain, style := grid.Style{Fg: s.grey, Bg: s.panel}, s.bright(s.good)
	line = append(line, plain.Say(" "), plain.Say(s.say("total")))
	line = repeated(line, plain.Say(" "), max(scoreWidth-len(number(scratch[:0], score, style)), 1))
	return append(number(line, score, style), plain.Say(" "))
}

// goal appends how far all boats together are from a chart's goal, or a crew's quota.
func (s *scene) goal(line grid.Line) grid.Line {
	score, done := s.view.Totals()
	wanted, phrase := s.view.Goal, "saved"
	if wanted <= 0 {
		done, wanted, phrase = score, s.view.Quota(), "quota"
	}
	if wanted <= 0 {
		return line
	}
	var scratch words
	style, faint := s.bright(s.good), grid.Style{Fg: s.dim, Bg: s.panel}
	if done >= wanted {
		style = s.label(s.good)
	}
	spare := s.columns - s.boats*20 - line.Width()
	if line = append(line, faint.Say(" ")); spare >= 20 {
		line = append(line, grid.Style{Fg: s.grey, Bg: s.panel}.Say(s.say(phrase)), faint.Say(" "))
	}
	line = repeated(line, style.Say(" "), len(number(scratch[:0], wanted, style))-len(number(scratch[:0], done, style)))
	line = append(number(append(number(line, done, style), style.Say("/")), wanted, style), faint.Say(" "))
	if spare >= 30 {
		filled := clamp(done*gaugeWidth/wanted, 0, gaugeWidth)
		line = repeated(line, s.bright(s.good).Say(s.either("━", "=")), filled)
		line = append(repeated(line, faint.Say(s.either("·", ".")), gaugeWidth-filled), faint.Say(" "))
	}
	return line
}
