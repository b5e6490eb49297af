package render

import (
	"strconv"
	"strings"

	"cmp"

	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Widths in the status row, each with a space beside it.
const (
	badgeWidth   = 2
	scoreWidth   = 5
	leadWidth    = 6
	loadWidth    = 6
	oarsWidth    = 2
	shortName    = 10
	maxNameWidth = 24
	maxHearts    = 5
)

// panelLayout is what the players' parts of the status row have room for. It
// changes only when a score gains a fifth digit, so nothing jumps about.
type panelLayout struct {
	oars, hearts, load, score, lead int // the width of each; 0 if it is left out
	names                           [sim.MaxBoats]int
	gap                             int // between panels
}

func (l *panelLayout) width(player int) int {
	return badgeWidth + l.names[player] + l.oars + l.hearts + l.load + l.score + l.lead + l.gap
}

// drawStatus puts the clock and what the boats share in the middle, and the players'
// panels on either side.
func (s *scene) drawStatus() {
	var room words
	middle := s.goal(s.total(s.clock(room[:0])))
	free, onLeft := s.columns-middle.Width(), (s.boats+1)/2
	layout := s.layOutPanels(free)
	var sides [2]int
	for player := range s.boats {
		sides[player/onLeft] += layout.width(player)
	}
	left := max(min(free/2, free-sides[1]), sides[0])
	s.grid.Write(left, 0, middle...)
	column := left - sides[0]
	for player := range s.boats {
		if player == onLeft {
			column += middle.Width()
		}
		s.drawPanel(column, &layout, sim.Player(player))
		column += layout.width(player)
	}
	s.drawNote(left + middle.Width() + sides[1])
}

// drawNote writes in the status row if that is free from a column on, and else in a corner of the sea.
func (s *scene) drawNote(freeFrom int) {
	note := s.options.Note
	if start := s.columns - grid.Width(note) - 1; start > freeFrom {
		s.grid.Print(start, 0, note, grid.Style{Fg: s.grey, Bg: s.panel})
		return
	}
	column, row := s.sea.last.cell()
	s.grid.Print(column-grid.Width(note), row, note, grid.Style{Fg: s.grey, Bg: s.deep})
}

func (s *scene) name(player sim.Player) string {
	names := [...]string{s.options.Names[0], s.options.Names[1], s.options.moreNames[0], s.options.moreNames[1]}
	return cmp.Or(names[player], [...]string{"P1", "P2", "P3", "P4"}[player])
}

// layOutPanels spends the room on what matters most: scores, lives, the lead,
// short names, and then what the boats themselves show too.
func (s *scene) layOutPanels(room int) (layout panelLayout) {
	var scratch words
	var wanted [sim.MaxBoats]int
	layout.score = scoreWidth
	for player := range sim.Player(s.boats) {
		wanted[player] = 1 + grid.Width(s.name(player))
		layout.score = max(layout.score, 1+number(scratch[:0], s.view.Boats[player].Score, grid.Style{}).Width())
	}
	room -= s.boats * (badgeWidth + layout.score)
	take := func(width int) int { // from every panel
		if s.boats*width > room {
			return 0
		}
		room -= s.boats * width
		return width
	}
	widenNames := func(most int) { // a column each in turn
		for width := range most + 1 {
			for player := range s.boats {
				if layout.names[player] == width && width < wanted[player] && room > 0 {
					layout.names[player], room = width+1, room-1
				}
			}
		}
	}
	hearts := 1 + s.hearts(scratch[:0], sim.Boat{}).Width()
	if s.view.Mode == sim.Survival {
		layout.hearts = take(hearts)
	}
	if s.isContest() {
		layout.lead = take(leadWidth)
	}
	widenNames(shortName)
	layout.oars = take(oarsWidth) // with tapped keys, nothing else tells that a boat is still rowing
	if s.boats <= 2 {
		layout.load = take(loadWidth)
		if layout.hearts == 0 {
			layout.hearts = take(hearts)
		}
	}
	widenNames(maxNameWidth)
	layout.gap = take(1) + take(1)
	return layout
}

// drawPanel writes a player's fields. Of two players the second's run from right
// to left, so that the scores face each other across the clock.
func (s *scene) drawPanel(start int, layout *panelLayout, player sim.Player) {
	boat, color := s.view.Boats[player], s.players[player]
	mirrored, used := s.boats == 2 && player == sim.Player2, 0
	field := func(width int, line grid.Line) {
		column := start + used + 1
		if mirrored {
			column = start + layout.width(int(player)) - used - 1 - line.Width()
		}
		if used += width; width > 0 {
			s.grid.Write(column, 0, line...)
		}
	}
	var room words
	// The arrow keeps away from the score, which it might seem to be about.
	oars := nthGlyph(s.either("▼ ▲", "v ^"), int(boat.Oars-sim.Astern))
	field(layout.oars, append(room[:0], s.bright(color).Say(oars)))
	field(badgeWidth+layout.names[player], s.nameplate(room[:0], player, layout.names[player]-1))
	field(layout.hearts, s.hearts(room[:0], boat))
	load := grid.Style{Fg: s.grey, Bg: s.panel}
	if s.full(boat) {
		load = s.bright(s.white)
	}
	aboard := append(number(room[:0], boat.Aboard, load), load.Say("/"))
	field(layout.load, number(aboard, s.view.Rules.Boat.Capacity, load))
	lead, leads := s.lead(player)
	score := number(room[:0], boat.Score, s.bright(color))
	if leads && layout.lead == 0 { // no room to say by how much
		score = number(room[:0], boat.Score, s.label(s.white))
	}
	field(1+score.Width(), score)
	if leads {
		field(layout.lead, number(append(room[:0], s.label(s.white).Say("+")), lead, s.label(s.white)))
	}
}

// nameplate appends a player's number and as much of the name as fits. It flashes after a blow.
func (s *scene) nameplate(line grid.Line, player sim.Player, width int) grid.Line {
	style, name := s.label(s.players[player]), s.name(player)
	blow, struck := s.lastBlow(player)
	switch {
	case struck && !s.options.Steady && (s.view.Tick-blow.Tick)/(2*ticksPerBlink)%2 == 0:
		style = s.label(s.alarm)
	case s.view.Boats[player].Out:
		style = grid.Style{Fg: s.grey, Bg: s.panel}
	}
	if width > 0 && grid.Width(name) <= width && strings.HasSuffix(name, " "+strconv.Itoa(player.Number())) {
		return append(line, style.Say(" "), style.Say(name), style.Say(" ")) // "Player 1" needs no second 1
	}
	line = number(line, player.Number(), style)
	switch {
	case width > 0 && grid.Width(name) <= width:
		return append(line, style.Say(" "), style.Say(name))
	case width > 1:
		start, ellipsis := grid.Truncate(name, width-1), s.either(grid.Ellipsis, ".")
		return append(line, style.Say(" "), style.Say(start), style.Say(ellipsis))
	}
	return line
}

func (s *scene) isContest() bool { return s.boats > 1 && !s.view.Friendly }

// lead returns by how many points a player leads. It is zero where deliveries
// break a tie.
func (s *scene) lead(player sim.Player) (points int, leads bool) {
	if leader, alone := s.view.Leader(); !alone || leader != player || !s.isContest() {
		return 0, false
	}
	points = s.view.Boats[player].Score
	for other, boat := range s.view.Boats {
		if sim.Player(other) != player {
			points = min(points, s.view.Boats[player].Score-boat.Score)
		}
	}
	return points, true
}

// hearts appends what is left of a boat's hull or, in survival, of its lives.
func (s *scene) hearts(line grid.Line, boat sim.Boat) grid.Line {
	left, most := boat.Hull, s.view.Rules.Boat.Hull
	if survival := &s.view.Rules.Survival; s.view.Mode == sim.Survival {
		left, most = boat.Lives, max(survival.Lives, survival.MaxLives)
	}
	heart := s.bright(s.alarm).Say(s.either("♥", "*"))
	lost := grid.Style{Fg: s.dim, Bg: s.panel}.Say(s.either("·", "-"))
	if crowded := s.boats*(maxHearts+30) > s.columns; most > maxHearts || most > 3 && crowded {
		return number(append(line, heart), left, heart.Style)
	}
	return repeated(repeated(line, heart, min(left, most)), lost, most-max(left, 0))
}
