package oldplay

import (
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/sim"
)

const axisWidth = 7 // for a score and the axis itself

// plot draws both scores over the round, in some rows of a panel. The lines
// differ in weight as well as colour.
func plot(p ui.Panel, top, height int, scores [][2]int) {
	highest := 1
	for _, pair := range scores {
		highest = max(highest, pair[sim.Player1], pair[sim.Player2])
	}
	bottom, columns := top+height-2, p.Width-axisWidth
	for row := top; row <= bottom; row++ {
		p.Line(axisWidth-1, row, p.Faint.Say(p.Either("┊", "|")))
	}
	p.Line(0, top, p.Faint.Sayf("%*d", axisWidth-2, highest))
	p.Line(0, bottom, p.Faint.Sayf("%*d", axisWidth-2, 0))
	seconds := len(scores) / sim.TicksPerSecond
	p.Line(axisWidth, bottom+1, p.Faint.Sayf("0:00%*d:%02d", columns-len("0:00:00"), seconds/60, seconds%60))

	rowAt := func(player sim.Player, column int) int {
		score := scores[column*(len(scores)-1)/columns][player]
		return bottom - (max(score, 0)*(bottom-top)+highest/2)/highest
	}
	for column := range columns {
		// Where the lines run together, each is on top in every other column.
		for _, player := range []sim.Player{sim.Player(column % 2), sim.Player(column % 2).Rival()} {
			drawStroke(p, player, axisWidth+column, rowAt(player, column), rowAt(player, column+1))
		}
	}
}

// drawStroke takes a player's line through one column, from one row to another.
func drawStroke(p ui.Panel, player sim.Player, column, from, to int) {
	const level, upright, upFrom, upTo, downFrom, downTo = 0, 1, 2, 3, 4, 5
	glyphs := strings.Split([...]string{p.Either("─│╯╭╮╰", "111111"), p.Either("━┃┛┏┓┗", "222222")}[player], "")
	put := func(row, glyph int) { p.Line(column, row, p.Players[player].Say(glyphs[glyph])) }
	for row := min(from, to) + 1; row < max(from, to); row++ {
		put(row, upright)
	}
	switch {
	case to == from:
		put(from, level)
	case to < from:
		put(from, upFrom)
		put(to, upTo)
	default:
		put(from, downFrom)
		put(to, downTo)
	}
}
