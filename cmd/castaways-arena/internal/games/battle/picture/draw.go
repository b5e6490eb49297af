package picture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/rules"
	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/battle/story"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// Draw implements screen.Screen.
func (s *Screen) Draw(g *grid.Grid) {
	sc := scene{
		layout: newLayout(g, s.window.Abilities(), s.fight.Start.Order),
		start:  s.fight.Start, state: s.fight.after(s.told()), frame: s.frame,
	}
	if s.acting() {
		sc.turn = &s.fight.Turns[s.acted]
	}
	s.drawFrame(g)
	g.WriteCentred(sc.width/2, 1, s.initiative(sc)...)
	g.WriteCentred(sc.width/2, 2, ritualAndSong(sc)...)
	sc.draw(g)

	width := min(sc.width-2, maxPanelWidth)
	left, top := (sc.width-width)/2, sc.panelTop()
	g.Fill(left, top, width, 1, grid.Cell{Glyph: sc.Glyph("─", "-"), Style: ink(stone)})
	s.drawMenu(g, sc, left, top)
	rows := sc.height - top - 2
	g.Fill(left+menuWidth, top+1, 1, rows, grid.Cell{Glyph: sc.Glyph("│", "|"), Style: ink(stone)})
	lines := s.log(width - menuWidth - 2)
	writeLines(g, left+menuWidth+2, top+1, lines[max(len(lines)-rows, 0):])
}

// drawFrame draws the night, with a bar in the first row and the last.
func (s *Screen) drawFrame(g *grid.Grid) {
	width, height := g.Size()
	plain, strong := grid.Style{Fg: mist, Bg: slate}, grid.Style{Fg: bone, Bg: slate, Bold: true}
	g.Fill(0, 0, width, height, grid.Cell{Glyph: " ", Style: plain})
	g.Fill(0, 1, width, height-2, grid.Cell{Glyph: " ", Style: ink(bone)})
	g.Print(1, 0, "The winnable battle", strong)
	about := fmt.Sprintf("%s foe, seed %d", s.fight.Foe, s.fight.Seed)
	g.Print(width-1-len(about), 0, about, plain)

	var keys grid.Line
	for _, hint := range []string{"H hint", "U undo", "R retry", "N new battle", "? rules", "Q quit"} {
		key, action, _ := strings.Cut(hint, " ")
		keys = append(keys, strong.Say(" "+key), plain.Say(" "+action+" "))
	}
	g.WriteCentred(width/2, height-1, keys...)
	s.buttons.Clear()
	x := width/2 - keys.Width()/2
	for hint := range slices.Chunk(keys, 2) {
		s.buttons.Add(x, height-1, hint.Width(), terminal.Key(strings.ToLower(hint[0].Text[1:])))
		x += hint.Width()
	}
}

// initiative lists the creatures in their order, with their rolls if there is room.
func (s *Screen) initiative(sc scene) grid.Line {
	const widthWithRolls = 76
	var spans grid.Line
	for i, c := range sc.state.Order.Creatures() {
		if i > 0 {
			spans = append(spans, ink(mist).Say(sc.Glyph(" → ", " > ")))
		}
		style := ink(colorOf(c))
		style.Reverse = c == sc.actor() && !sc.state.Over()
		if !sc.state.Alive(c) {
			style.Fg = stone
		}
		spans = append(spans, style.Say(c.String()))
		if s.fight.rolls != nil && sc.width >= widthWithRolls {
			spans = append(spans, ink(mist).Sayf(" (%d)", s.fight.rolls[c]))
		}
	}
	return spans
}

// ritualAndSong says how near the ritual is, and whether the song is on.
func ritualAndSong(sc scene) grid.Line {
	ritual := sc.state.Ritual
	var warning grid.Span
	switch {
	case sc.state.Over():
		return nil
	case ritual.TurnsLeft == 1:
		warning = boldInk(blood).Sayf("Ritual: all die on %s's NEXT turn!", ritual.Caster.Letter())
	case ritual.UnderWay():
		warning = ink(ember).Sayf("Ritual: all die in %d of %s's turns", ritual.TurnsLeft, ritual.Caster.Letter())
	case ritual.Begun:
		warning = ink(mist).Say("The ritual is broken")
	default:
		warning = ink(mist).Say("The ritual has not begun")
	}
	spans := grid.Line{warning}
	if sc.state.Song {
		spans = append(spans, ink(leaf).Sayf("   Song: next blow x%d", rules.SongFactor))
	}
	return spans
}

// drawMenu draws the moves to choose from, or the end of the battle.
func (s *Screen) drawMenu(g *grid.Grid, sc scene, left, top int) {
	heading := boldInk(colorOf(sc.actor()))
	switch {
	case s.acting():
		g.Print(left, top, fmt.Sprintf("Turn %d: %v ", s.acted+1, sc.actor()), heading)
	case sc.state.Over():
		heading.Reverse, heading.Fg = true, blood
		if sc.state.Outcome().Won() {
			heading.Fg = gold
		}
		g.Print(left, top, " "+headline(sc.state.Outcome())+" ", heading)
		writeLines(g, left, top+1, wrap(ink(bone).Say(s.fight.review()), menuWidth-1))
		g.Print(left, top+5, "R tries again, N starts anew.", ink(mist))
	default:
		g.Print(left, top, fmt.Sprintf("Turn %d: %v, your move ", s.acted+1, sc.actor()), heading)
		for i, move := range sc.state.Moves() {
			style := ink(bone)
			style.Reverse = i == s.selected
			name := fmt.Sprintf(" %d %s", i+1, label(move))
			g.Write(left, top+1+i, style.Sayf("%s%*s ", name, menuWidth-1-len(name), effect(sc.state, move)))
			s.buttons.Add(left, top+1+i, menuWidth, terminal.Key(fmt.Sprint(i+1)))
		}
	}
}

// log returns the story so far, with the turns since the last choice lit up.
func (s *Screen) log(width int) []grid.Line {
	lines := wrap(ink(gold).Say(s.fight.challenge()), width)
	turns := s.fight.Turns[:s.told()]
	latest := lastChoice(turns)
	for i, turn := range turns {
		style := ink(mist)
		if i >= latest {
			style = ink(colorOf(turn.Actor()))
		}
		lines = append(lines, wrap(style.Sayf("%d. %s", i+1, strings.Join(story.Sentences(turn), " ")), width)...)
	}
	return append(lines, wrap(boldInk(ice).Say(s.hint), width)...)
}

const (
	headRows      = 3 // title, initiative, ritual and song
	plateRows     = 3 // name, health, condition
	panelRows     = 8 // heading, the six moves that a hero can have, keys
	maxSkyRows    = 3 // over the creatures' heads
	menuWidth     = 31
	maxPanelWidth = 104
)

// layout is where things go in a window, and what they can be drawn with.
type layout struct {
	tui.Abilities
	width, height       int
	scale               int // of the sprites
	sceneTop, sceneRows int
	creatures           int
}

func newLayout(g *grid.Grid, can tui.Abilities, order rules.Order) layout {
	l := layout{Abilities: can, scale: 1, sceneTop: headRows, creatures: len(order.Creatures())}
	l.width, l.height = g.Size()
	room := l.height - headRows - plateRows - panelRows
	if l.Pixels() && room >= spriteHeight && l.width >= 2*(spriteWidth+1)*l.creatures {
		l.scale = 2
	}
	figureRows := spriteHeight * l.scale / 2
	l.sceneRows = figureRows + min((room-figureRows)/2, maxSkyRows)
	return l
}

func (l layout) pixelRows() int { return 2 * l.sceneRows }

func (l layout) plateTop() int { return l.sceneTop + l.sceneRows }
func (l layout) panelTop() int { return l.plateTop() + plateRows }

// centre returns the column on which a creature stands.
func (l layout) centre(c rules.Creature) int {
	slot := min(l.width/l.creatures, (spriteWidth+2)*l.scale)
	gap := min(l.width-slot*l.creatures, slot)
	x := (l.width-slot*l.creatures-gap)/2 + slot*int(c) + slot/2
	if !c.IsHero() {
		x += gap
	}
	return x
}

func ink(color grid.Color) grid.Style { return grid.Style{Fg: color, Bg: night} }

func boldInk(color grid.Color) grid.Style { return grid.Style{Fg: color, Bg: night, Bold: true} }

func writeLines(g *grid.Grid, x, y int, lines []grid.Line) {
	for i, line := range lines {
		g.Write(x, y+i, line...)
	}
}

func wrap(text grid.Span, width int) []grid.Line { return grid.Line{text}.Wrap(width) }
