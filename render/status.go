package render

import (
	"math"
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
func (c *canvas) drawStatus() {
	var middle lineBuilder
	c.addClock(&middle)
	c.addTotal(&middle)
	c.addGoal(&middle)
	free, onLeft := c.columns-middle.width(), (c.boats+1)/2
	panels := c.layOutPanels(free)
	var sides [2]int
	for player := range c.boats {
		sides[player/onLeft] += panels.width(player)
	}
	left := max(min(free/2, free-sides[1]), sides[0])
	c.grid.Write(left, 0, middle.line()...)
	column := left - sides[0]
	for player := range c.boats {
		if player == onLeft {
			column += middle.width()
		}
		c.drawPanel(column, &panels, sim.Player(player))
		column += panels.width(player)
	}
}

// layOutPanels spends the room on what matters most: scores, lives, loads,
// the start of each name, the lead, and then what the boats themselves show too.
func (c *canvas) layOutPanels(room int) (panels panelLayout) {
	var wanted [sim.MaxBoats]int
	panels.score = scoreWidth
	for player := range sim.Player(c.boats) {
		wanted[player] = 1 + grid.Width(c.name(player))
		panels.score = max(panels.score, 1+numberWidth(c.view.Boats[player].Score))
	}
	room -= c.boats * (badgeWidth + panels.score)
	take := func(width int) int { // from every panel
		if c.boats*width > room {
			return 0
		}
		room -= c.boats * width
		return width
	}
	widenNames := func(most int) { // a column each in turn
		for width := range most + 1 {
			for player := range c.boats {
				if panels.names[player] == width && width < wanted[player] && room > 0 {
					panels.names[player], room = width+1, room-1
				}
			}
		}
	}
	var sample lineBuilder
	c.addHearts(&sample, sim.Boat{})
	hearts := 1 + sample.width()
	if c.traits.Lives {
		panels.hearts = take(hearts)
	}
	panels.load = take(max(loadWidth, 2+2*numberWidth(c.view.Rules.Boat.Capacity)))
	widenNames(shortName / 2)
	if c.view.Contested() {
		panels.lead = take(leadWidth)
	}
	widenNames(shortName)
	panels.oars = take(oarsWidth) // with tapped keys, nothing else tells that a boat is still rowing
	if panels.hearts == 0 {
		panels.hearts = take(hearts)
	}
	widenNames(maxNameWidth)
	panels.gap = take(1) + take(1)
	return panels
}

// drawPanel writes a player's fields. Of two players the second's run from right
// to left, so that the scores face each other across the clock.
func (c *canvas) drawPanel(start int, panels *panelLayout, player sim.Player) {
	boat, color := c.view.Boats[player], c.players[player]
	mirrored, used := c.boats == 2 && player == sim.Player2, 0
	var b lineBuilder
	// endField writes what b holds, unless there is no room for the field.
	endField := func(width int) {
		column := start + used + 1
		if mirrored {
			column = start + panels.width(int(player)) - used - 1 - b.width()
		}
		if width > 0 {
			c.grid.Write(column, 0, b.line()...)
		}
		used += width
		b.clear()
	}

	// The arrow keeps away from the score, which it might seem to be about.
	b.add(c.bright(color), nthGlyph(c.either("▼ ▲", "v ^"), int(boat.Oars-sim.Astern)))
	endField(panels.oars)
	c.addNameplate(&b, player, panels.names[player]-1)
	endField(badgeWidth + panels.names[player])
	c.addHearts(&b, boat)
	endField(panels.hearts)
	c.addLoad(&b, boat)
	endField(panels.load)

	lead := c.lead(player)
	style := c.bright(color)
	if lead > 0 && panels.lead == 0 { // no room to say by how much
		style = c.label(c.white)
	}
	b.addNumber(style, boat.Score)
	endField(1 + b.width())
	if lead > 0 {
		b.add(c.label(c.white), "+")
		b.addNumber(c.label(c.white), lead)
		endField(panels.lead)
	}
}

// addNameplate adds a player's number and as much of the name as fits.
func (c *canvas) addNameplate(b *lineBuilder, player sim.Player, width int) {
	style, name := c.label(c.players[player]), c.name(player)
	if c.view.Boats[player].Out {
		style = c.plain(c.grey)
	}
	number, fits := strconv.Itoa(player.Number()), width > 0 && grid.Width(name) <= width
	switch {
	case fits && strings.HasSuffix(name, " "+number): // "Player 1" needs no second 1
		b.add(style, " ", name, " ")
	case fits:
		b.add(style, number, " ", name)
	case width > 1:
		b.add(style, number, " ", grid.Truncate(name, width-1), c.either(grid.Ellipsis, "."))
	default:
		b.add(style, number)
	}
}

func (c *canvas) addLoad(b *lineBuilder, boat sim.Boat) {
	style := c.plain(c.grey)
	if c.full(boat) {
		style = c.bright(c.white)
	}
	b.addRepeated(style, " ", numberWidth(c.view.Rules.Boat.Capacity)-numberWidth(boat.Aboard))
	b.addNumber(c.bright(c.white), boat.Aboard)
	b.add(style, "/")
	b.addNumber(style, c.view.Rules.Boat.Capacity)
}

// lead returns by how many points a player is ahead of all the others, if by any.
func (c *canvas) lead(player sim.Player) (points int) {
	if !c.view.Contested() {
		return 0
	}
	points = math.MaxInt
	for other, boat := range c.view.Boats {
		if sim.Player(other) != player {
			points = min(points, c.view.Boats[player].Score-boat.Score)
		}
	}
	return points
}

// addHearts adds what is left of a boat's hull or, if the mode has lives, of those.
func (c *canvas) addHearts(b *lineBuilder, boat sim.Boat) {
	left, most := boat.Hull, c.view.Rules.Boat.Hull
	if c.traits.Lives {
		survival := &c.view.Rules.Survival
		left, most = boat.Lives, max(survival.Lives, survival.MaxLives)
	}
	style, heart := c.bright(c.alarm), c.either("♥", "*")
	if crowded := c.boats*(maxHearts+30) > c.columns; most > maxHearts || most > 3 && crowded {
		b.add(style, heart)
		b.addNumber(style, left)
		return
	}
	b.addRepeated(style, heart, min(left, most))
	b.addRepeated(c.plain(c.dim), c.either("·", "-"), most-max(left, 0))
}

// addClock adds the time left, or on a sea without boats the time gone.
func (c *canvas) addClock(b *lineBuilder) {
	if c.view.Untimed {
		return
	}
	seconds, style := int(c.view.Tick/sim.TicksPerSecond), c.bright(c.white)
	if c.boats > 0 {
		seconds = wholeSeconds(c.view.TicksLeft())
		if seconds <= hurrySeconds {
			style = c.label(c.alarm)
		} else if c.view.Running(sim.Finale) {
			style = c.label(c.gold)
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
func (c *canvas) addTotal(b *lineBuilder) {
	if !c.view.Friendly || c.boats < 2 || c.view.Goal <= 0 && c.view.Quota() > 0 {
		return
	}
	score, _ := c.view.Totals()
	plain := c.plain(c.grey)
	b.add(plain, " ", c.translate("total"))
	b.addRepeated(plain, " ", max(scoreWidth-numberWidth(score), 1))
	b.addNumber(c.bright(c.good), score)
	b.add(plain, " ")
}

// addGoal adds how far all boats together are from a chart's goal, or a crew's quota.
func (c *canvas) addGoal(b *lineBuilder) {
	score, done := c.view.Totals()
	wanted, phrase := c.view.Goal, "saved"
	if wanted <= 0 {
		done, wanted, phrase = score, c.view.Quota(), "quota"
	}
	if wanted <= 0 {
		return
	}
	style, faint := c.bright(c.good), c.plain(c.dim)
	if done >= wanted {
		style = c.label(c.good)
	}
	const panelWidth, phraseFrom, gaugeFrom = 20, 20, 30 // columns
	spare := c.columns - c.boats*panelWidth - b.width()
	b.add(faint, " ")
	if spare >= phraseFrom {
		b.add(c.plain(c.grey), c.translate(phrase))
		b.add(faint, " ")
	}
	b.addRepeated(style, " ", numberWidth(wanted)-numberWidth(done))
	b.addNumber(style, done)
	b.add(style, "/")
	b.addNumber(style, wanted)
	b.add(faint, " ")
	if spare >= gaugeFrom {
		filled := clamp(done*gaugeWidth/wanted, 0, gaugeWidth)
		b.addRepeated(c.bright(c.good), c.either("━", "="), filled)
		b.addRepeated(faint, c.either("·", "."), gaugeWidth-filled)
		b.add(faint, " ")
	}
}
