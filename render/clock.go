package render

import "github.com/castaways/castaways/sim"

const (
	hurrySeconds = 10 // the clock turns red
	gaugeWidth   = 10
)

// addClock adds the time left, or on a sea without boats the time gone.
func (s *scene) addClock(b *lineBuilder) {
	if s.view.Untimed {
		return
	}
	seconds, style := int(s.view.Tick/sim.TicksPerSecond), s.bright(s.white)
	if s.boats > 0 {
		if seconds = wholeSeconds(s.view.TicksLeft()); seconds <= hurrySeconds {
			style = s.label(s.alarm)
		} else if s.view.Running(sim.Finale) {
			style = s.label(s.gold)
		}
	}
	b.add(style, " ")
	b.addNumber(style, seconds/60)
	b.add(style, ":")
	b.addNumber(style, seconds%60/10)
	b.addNumber(style, seconds%10)
	b.add(style, " ")
}

// wholeSeconds rounds up, as a countdown does.
func wholeSeconds(ticks sim.Tick) int {
	return int((ticks + sim.TicksPerSecond - 1) / sim.TicksPerSecond)
}

// addTotal adds the score of boats that row together, unless their quota shows it.
func (s *scene) addTotal(b *lineBuilder) {
	if !s.view.Friendly || s.boats < 2 || s.view.Goal <= 0 && s.view.Quota() > 0 {
		return
	}
	score, _ := s.view.Totals()
	plain := s.plain(s.grey)
	b.add(plain, " ", s.translate("total"))
	b.addRepeated(plain, " ", max(scoreWidth-numberWidth(score), 1))
	b.addNumber(s.bright(s.good), score)
	b.add(plain, " ")
}

// addGoal adds how far all boats together are from a chart's goal, or a crew's quota.
func (s *scene) addGoal(b *lineBuilder) {
	score, done := s.view.Totals()
	wanted, phrase := s.view.Goal, "saved"
	if wanted <= 0 {
		done, wanted, phrase = score, s.view.Quota(), "quota"
	}
	if wanted <= 0 {
		return
	}
	style, faint := s.bright(s.good), s.plain(s.dim)
	if done >= wanted {
		style = s.label(s.good)
	}
	const panelWidth, phraseFrom, gaugeFrom = 20, 20, 30 // columns
	spare := s.columns - s.boats*panelWidth - b.width()
	b.add(faint, " ")
	if spare >= phraseFrom {
		b.add(s.plain(s.grey), s.translate(phrase))
		b.add(faint, " ")
	}
	b.addRepeated(style, " ", numberWidth(wanted)-numberWidth(done))
	b.addNumber(style, done)
	b.add(style, "/")
	b.addNumber(style, wanted)
	b.add(faint, " ")
	if spare >= gaugeFrom {
		filled := clamp(done*gaugeWidth/wanted, 0, gaugeWidth)
		b.addRepeated(s.bright(s.good), s.either("━", "="), filled)
		b.addRepeated(faint, s.either("·", "."), gaugeWidth-filled)
		b.add(faint, " ")
	}
}
