package render

import (
	"cmp"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Widths in the status row, each with the space before it.
const (
	clockWidth    = 7
	bracketsWidth = 2
	maxNameWidth  = 16
	scoreWidth    = 6
	loadWidth     = 6
	oarsWidth     = 2
	activityWidth = 10
	gaugeSeats    = 10
	maxHearts     = 5
)

const hurrySeconds = 10 // the clock turns red

// panelLayout is what a player's part of the status row has room for. It does
// not depend on the state of the round, so nothing jumps about.
type panelLayout struct {
	width, nameWidth int
	activity, gauge  bool
}

// drawStatus puts each player's panel at their own end, and the clock between.
func (s *scene) drawStatus(names [2]string, note string) {
	width, _ := s.grid.Size()
	names = [2]string{cmp.Or(names[0], "P1"), cmp.Or(names[1], "P2")}
	layout := s.layOutPanel((width-clockWidth)/2, max(grid.Width(names[0]), grid.Width(names[1])))
	for player := range s.view.Boats {
		s.drawPanel(&pen{s.grid, player * (width - layout.width), s.panel}, layout, sim.Player(player), names[player])
	}

	p, noteWidth := pen{s.grid, (width - clockWidth) / 2, s.panel}, grid.Width(note)
	if 2*layout.width+clockWidth+noteWidth+2 <= width {
		p.column -= noteWidth / 2
		s.drawClock(&p)
		s.grid.Print(p.column, 0, note, grid.Style{Fg: s.grey, Bg: s.panel})
		return
	}
	s.drawClock(&p)
	column, row := s.sea.last.cell()
	s.grid.Print(column-noteWidth, row, note, grid.Style{Fg: s.grey, Bg: s.deep})
}

func (s *scene) layOutPanel(room, nameWidth int) (layout panelLayout) {
	layout.width = bracketsWidth + scoreWidth + loadWidth + 1 + s.heartsWidth() + oarsWidth
	layout.nameWidth = clamp(min(nameWidth, room-layout.width), 1, maxNameWidth)
	layout.width += layout.nameWidth
	if layout.activity = layout.width+activityWidth <= room; layout.activity {
		layout.width += activityWidth
	}
	if layout.gauge = layout.width+1+gaugeSeats <= room; layout.gauge {
		layout.width += 1 + gaugeSeats
	}
	return layout
}

func (s *scene) drawPanel(p *pen, layout panelLayout, player sim.Player, name string) {
	boat, color := s.view.Boats[player], s.players[player]
	opening, closing := brackets(player)
	label, end := s.label(color), p.column+bracketsWidth+layout.nameWidth
	p.put(opening, label)
	p.column = s.grid.Print(p.column, 0, grid.Truncate(name, layout.nameWidth), label)
	p.put(closing, label)
	p.column = end

	p.rightAlign(phrase{}.number(boat.Score), scoreWidth-1, grid.Style{Fg: color, Bold: true})
	p.column++
	capacity := s.view.Rules.Boat.Capacity
	if layout.gauge {
		seats := min(capacity, gaugeSeats)
		p.column++
		p.gauge((boat.Aboard*seats+capacity-1)/capacity, seats, s.either("●·", "o-"), color, s.dim)
	}
	p.rightAlign(phrase{}.number(boat.Aboard).and("/").number(capacity), loadWidth, grid.Style{Fg: s.white, Bold: s.full(boat)})
	p.column++
	s.drawHearts(p, boat.Hull)
	p.column++
	p.put(nthGlyph(s.either("▼·▲", "v-^"), int(boat.Oars-sim.Astern)), grid.Style{Fg: color, Bold: true})
	if layout.activity {
		word, color := s.activity(boat)
		p.write(say(" ").and(word), grid.Style{Fg: color})
	}
}

func (s *scene) heartsWidth() int {
	if hull := s.view.Rules.Boat.Hull; hull <= maxHearts {
		return hull
	}
	return len("*9")
}

func (s *scene) drawHearts(p *pen, left int) {
	glyphs := s.either("♥·", "*-")
	if hull := s.view.Rules.Boat.Hull; hull <= maxHearts {
		p.gauge(left, hull, glyphs, s.alarm, s.dim)
		return
	}
	p.put(nthGlyph(glyphs, 0), grid.Style{Fg: s.alarm})
	p.write(phrase{}.number(left), grid.Style{Fg: s.alarm})
}

// activity names a boat's state or, if that is nothing special, its oars.
func (s *scene) activity(boat sim.Boat) (string, grid.Color) {
	switch boat.State {
	case sim.Afloat:
		return [...]string{"astern", "resting", "ahead"}[boat.Oars-sim.Astern], s.grey
	case sim.Unloading:
		return boat.State.String(), s.good
	}
	return boat.State.String(), s.alarm
}

// drawClock shows the time left, or on a sea without boats the time gone.
func (s *scene) drawClock(p *pen) {
	seconds, style := int(s.view.Tick/sim.TicksPerSecond), grid.Style{Fg: s.white, Bold: true}
	if len(s.view.Boats) > 0 {
		seconds = int((s.view.TicksLeft() + sim.TicksPerSecond - 1) / sim.TicksPerSecond)
		if seconds <= hurrySeconds {
			style = s.label(s.alarm)
		}
	}
	text := say(" ").number(seconds / 60).and(":").number(seconds % 60 / 10).number(seconds % 10).and(" ")
	p.rightAlign(text, clockWidth, style)
}

// pen writes along the status row.
type pen struct {
	grid   *grid.Grid
	column int
	paper  grid.Color // for styles without a background
}

func (p *pen) put(glyph string, style grid.Style) {
	style.Bg = cmp.Or(style.Bg, p.paper)
	p.grid.Set(p.column, 0, grid.Cell{Glyph: glyph, Style: style})
	p.column++
}

func (p *pen) write(text phrase, style grid.Style) {
	for i := range text.width {
		p.put(text.glyph(i), style)
	}
}

func (p *pen) rightAlign(text phrase, width int, style grid.Style) {
	p.column += max(width-text.width, 0)
	p.write(text, style)
}

// gauge draws the first of two glyphs so many times, and the second up to a total.
func (p *pen) gauge(count, total int, glyphs string, on, off grid.Color) {
	for i := range total {
		if i < count {
			p.put(nthGlyph(glyphs, 0), grid.Style{Fg: on})
		} else {
			p.put(nthGlyph(glyphs, 1), grid.Style{Fg: off})
		}
	}
}
