package render

import (
	"cmp"
	"strconv"
	"strings"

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
	gaugeWidth   = 10
)

// hurrySeconds is how long before the end the clock turns red.
const hurrySeconds = 10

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
	var middle lineBuilder
	s.addClock(&middle)
	s.addTotal(&middle)
	s.addGoal(&middle)
	free, onLeft := s.columns-middle.width(), (s.boats+1)/2
	panels := s.layOutPanels(free)
	var sides [2]int
	for player := range s.boats {
		sides[player/onLeft] += panels.width(player)
	}
	left := max(min(free/2, free-sides[1]), sides[0])
	s.grid.Write(left, 0, middle.line()...)
	column := left - sides[0]
	for player := range s.boats {
		if player == onLeft {
			column += middle.width()
		}
		s.drawPanel(column, &panels, sim.Player(player))
		column += panels.width(player)
	}
}

func (s *scene) name(player sim.Player) string {
	return cmp.Or(s.options.Names[player], [...]string{"P1", "P2", "P3", "P4"}[player])
}

// layOutPanels spends the room on what matters most: scores, lives, the lead,
// short names, and then what the boats themselves show too.
func (s *scene) layOutPanels(room int) (panels panelLayout) {
	var wanted [sim.MaxBoats]int
	panels.score = scoreWidth
	for player := range sim.Player(s.boats) {
		wanted[player] = 1 + grid.Width(s.name(player))
		panels.score = max(panels.score, 1+numberWidth(s.view.Boats[player].Score))
	}
	room -= s.boats * (badgeWidth + panels.score)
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
				if panels.names[player] == width && width < wanted[player] && room > 0 {
					panels.names[player], room = width+1, room-1
				}
			}
		}
	}
	var sample lineBuilder
	s.addHearts(&sample, sim.Boat{})
	hearts := 1 + sample.width()
	if s.traits.Lives {
		panels.hearts = take(hearts)
	}
	if s.view.Contested() {
		panels.lead = take(leadWidth)
	}
	widenNames(shortName)
	panels.oars = take(oarsWidth) // with tapped keys, nothing else tells that a boat is still rowing
	if s.boats <= 2 {
		panels.load = take(loadWidth)
		if panels.hearts == 0 {
			panels.hearts = take(hearts)
		}
	}
	widenNames(maxNameWidth)
	panels.gap = take(1) + take(1)
	return panels
}

// drawPanel writes a player's fields. Of two players the second's run from right
// to left, so that the scores face each other across the clock.
func (s *scene) drawPanel(start int, panels *panelLayout, player sim.Player) {
	boat, color := s.view.Boats[player], s.players[player]
	mirrored, used := s.boats == 2 && player == sim.Player2, 0
	var b lineBuilder
	// endField writes what b holds, unless there is no room for the field.
	endField := func(width int) {
		column := start + used + 1
		if mirrored {
			column = start + panels.width(int(player)) - used - 1 - b.width()
		}
		if width > 0 {
			s.grid.Write(column, 0, b.line()...)
		}
		used += width
		b.clear()
	}

	// The arrow keeps away from the score, which it might seem to be about.
	b.add(s.bright(color), nthGlyph(s.either("▼ ▲", "v ^"), int(boat.Oars-sim.Astern)))
	endField(panels.oars)
	s.addNameplate(&b, player, panels.names[player]-1)
	endField(badgeWidth + panels.names[player])
	s.addHearts(&b, boat)
	endField(panels.hearts)
	s.addLoad(&b, boat)
	endField(panels.load)

	lead, leads := s.lead(player)
	style := s.bright(color)
	if leads && panels.lead == 0 { // no room to say by how much
		style = s.label(s.white)
	}
	b.addNumber(style, boat.Score)
	endField(1 + b.width())
	if leads {
		b.add(s.label(s.white), "+")
		b.addNumber(s.label(s.white), lead)
		endField(panels.lead)
	}
}

// addNameplate adds a player's number and as much of the name as fits. It flashes after a blow.
func (s *scene) addNameplate(b *lineBuilder, player sim.Player, width int) {
	style, name := s.label(s.players[player]), s.name(player)
	blow, struck := s.lastBlow(player)
	switch {
	case struck && !s.options.Steady && (s.view.Tick-blow.Tick)/(2*ticksPerBlink)%2 == 0:
		style = s.label(s.alarm)
	case s.view.Boats[player].Out:
		style = s.plain(s.grey)
	}
	number, fits := strconv.Itoa(player.Number()), width > 0 && grid.Width(name) <= width
	switch {
	case fits && strings.HasSuffix(name, " "+number): // "Player 1" needs no second 1
		b.add(style, " ", name, " ")
	case fits:
		b.add(style, number, " ", name)
	case width > 1:
		b.add(style, number, " ", grid.Truncate(name, width-1), s.either(grid.Ellipsis, "."))
	default:
		b.add(style, number)
	}
}

func (s *scene) addLoad(b *lineBuilder, boat sim.Boat) {
	style := s.plain(s.grey)
	if s.full(boat) {
		style = s.bright(s.white)
	}
	b.addNumber(style, boat.Aboard)
	b.add(style, "/")
	b.addNumber(style, s.view.Rules.Boat.Capacity)
}

// lead returns by how many points a player leads. It is zero where deliveries
// break a tie.
func (s *scene) lead(player sim.Player) (points int, leads bool) {
	if leader, alone := s.view.Leader(); !alone || leader != player || !s.view.Contested() {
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

// addHearts adds what is left of a boat's hull or, if the mode has lives, of those.
func (s *scene) addHearts(b *lineBuilder, boat sim.Boat) {
	left, most := boat.Hull, s.view.Rules.Boat.Hull
	if s.traits.Lives {
		survival := &s.view.Rules.Survival
		left, most = boat.Lives, max(survival.Lives, survival.MaxLives)
	}
	style, heart := s.bright(s.alarm), s.either("♥", "*")
	if crowded := s.boats*(maxHearts+30) > s.columns; most > maxHearts || most > 3 && crowded {
		b.add(style, heart)
		b.addNumber(style, left)
		return
	}
	b.addRepeated(style, heart, min(left, most))
	b.addRepeated(s.plain(s.dim), s.either("·", "-"), most-max(left, 0))
}

// addClock adds the time left, or on a sea without boats the time gone.
func (s *scene) addClock(b *lineBuilder) {
	if s.view.Untimed {
		return
	}
	seconds, style := int(s.view.Tick/sim.TicksPerSecond), s.bright(s.white)
	if s.boats > 0 {
		seconds = wholeSeconds(s.view.TicksLeft())
		if seconds <= hurrySeconds {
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
