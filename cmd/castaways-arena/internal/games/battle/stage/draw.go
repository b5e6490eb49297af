package stage

import (
	"fmt"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/art"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
)

func (s *stage) draw(g *grid.Grid, can terminal.Abilities) {
	sc := scene{
		layout: newLayout(g, can, s.fight.Start.Order),
		start:  s.fight.Start, state: s.fight.after(s.told()), frame: s.frame,
	}
	if s.acting() {
		sc.turn = &s.fight.Turns[s.acted]
	}
	g.Fill(0, 0, sc.width, sc.height, grid.Cell{Glyph: " ", Style: ink(bone)})
	s.drawBars(g, sc.layout)
	if s.showRules {
		drawRules(g, sc.layout)
		return
	}
	sc.printLine(g, 1, s.initiative(sc))
	sc.printLine(g, 2, omens(sc))
	sc.draw(g)

	width := min(sc.width-2, maxPanelWidth)
	left, top := (sc.width-width)/2, sc.panelTop()
	g.Fill(left, top, width, 1, grid.Cell{Glyph: sc.Glyph("─", "-"), Style: ink(stone)})
	s.drawMenu(g, sc, left, top)
	rows := sc.height - top - 2
	g.Fill(left+menuWidth, top+1, 1, rows, grid.Cell{Glyph: sc.Glyph("│", "|"), Style: ink(stone)})
	lines := s.log(width - menuWidth - 2)
	printLines(g, left+menuWidth+2, top+1, lines[max(len(lines)-rows, 0):])
}

// drawBars draws the first row and the last.
func (s *stage) drawBars(g *grid.Grid, l layout) {
	plain, strong := grid.Style{Fg: mist, Bg: slate}, grid.Style{Fg: bone, Bg: slate, Bold: true}
	for _, y := range []int{0, l.height - 1} {
		g.Fill(0, y, l.width, 1, grid.Cell{Glyph: " ", Style: plain})
	}
	g.Print(1, 0, "The winnable battle", strong)
	about := fmt.Sprintf("%s foe, seed %d", s.fight.Foe, s.fight.Seed)
	g.Print(l.width-1-len(about), 0, about, plain)

	var keys art.Line
	for _, key := range [][2]string{{"H", "hint"}, {"U", "undo"}, {"R", "retry"}, {"N", "new battle"}, {"?", "rules"}, {"Q", "quit"}} {
		keys = append(keys, art.Text(" "+key[0], strong), art.Text(" "+key[1]+" ", plain))
	}
	l.printLine(g, l.height-1, keys)
}

func drawRules(g *grid.Grid, l layout) {
	sheet := strings.Split(ruleSheet(), "\n")
	for i, line := range sheet {
		g.Print((l.width-terminal.MinWidth)/2+3, (l.height-len(sheet))/2+i, line, ink(bone))
	}
}

// initiative lists the creatures in their order, with their rolls if there is room.
func (s *stage) initiative(sc scene) art.Line {
	const widthWithRolls = 76
	var spans art.Line
	for i, c := range sc.state.Order.Creatures() {
		if i > 0 {
			spans = append(spans, art.Text(sc.Glyph(" → ", " > "), ink(mist)))
		}
		style := ink(colorOf(c))
		style.Reverse = c == sc.actor() && !sc.state.Over()
		if !sc.state.Alive(c) {
			style.Fg = stone
		}
		spans = append(spans, art.Text(c.String(), style))
		if s.fight.rolls != nil && sc.width >= widthWithRolls {
			spans = append(spans, art.Text(fmt.Sprintf(" (%d)", s.fight.rolls[c]), ink(mist)))
		}
	}
	return spans
}

// omens tells of the ritual and the song.
func omens(sc scene) art.Line {
	ritual := sc.state.Ritual
	var spans art.Line
	switch {
	case sc.state.Over():
		return nil
	case ritual.TurnsLeft == 1:
		spans = art.Line{art.Text("Ritual: all die on "+ritual.Caster.Letter()+"'s NEXT turn!", grid.Style{Fg: blood, Bg: night, Bold: true})}
	case ritual.UnderWay():
		spans = art.Line{art.Text(fmt.Sprintf("Ritual: all die in %d of %s's turns", ritual.TurnsLeft, ritual.Caster.Letter()), ink(ember))}
	case ritual.Begun:
		spans = art.Line{art.Text("The ritual is broken", ink(mist))}
	default:
		spans = art.Line{art.Text("The ritual has not begun", ink(mist))}
	}
	if sc.state.Song {
		spans = append(spans, art.Text(fmt.Sprintf("   Song: next blow x%d", rules.SongFactor), ink(leaf)))
	}
	return spans
}

// drawMenu draws the moves to choose from, or the end of the battle.
func (s *stage) drawMenu(g *grid.Grid, sc scene, left, top int) {
	heading := grid.Style{Fg: colorOf(sc.actor()), Bg: night, Bold: true}
	switch {
	case s.acting():
		g.Print(left, top, fmt.Sprintf("Turn %d: %v ", s.acted+1, sc.actor()), heading)
	case sc.state.Over():
		heading.Reverse, heading.Fg = true, blood
		if sc.state.Outcome().Won() {
			heading.Fg = gold
		}
		g.Print(left, top, " "+headline(sc.state.Outcome())+" ", heading)
		printLines(g, left, top+1, wrap(s.fight.postMortem(), menuWidth-1, ink(bone)))
		g.Print(left, top+5, "R tries again, N starts anew.", ink(mist))
	default:
		g.Print(left, top, fmt.Sprintf("Turn %d: %v, your move ", s.acted+1, sc.actor()), heading)
		for i, move := range sc.state.Moves() {
			style, pointer := ink(bone), " "
			if i == s.cursor {
				style.Reverse, pointer = true, ">"
			}
			name := fmt.Sprintf("%s%d %s", pointer, i+1, label(move))
			g.Print(left, top+1+i, fmt.Sprintf("%s%*s ", name, menuWidth-1-len(name), effect(sc.state, move)), style)
		}
	}
}

// log returns the story so far, with the turns since the last choice lit up.
func (s *stage) log(width int) []art.Span {
	lines := wrap(s.fight.challenge(), width, ink(gold))
	turns := s.fight.Turns[:s.told()]
	latest := lastChoice(turns)
	for i, turn := range turns {
		style := ink(mist)
		if i >= latest {
			style = ink(colorOf(turn.Actor()))
		}
		lines = append(lines, wrap(fmt.Sprintf("%d. %s", i+1, strings.Join(story.Sentences(turn), " ")), width, style)...)
	}
	return append(lines, wrap(s.hint, width, grid.Style{Fg: ice, Bg: night, Bold: true})...)
}
