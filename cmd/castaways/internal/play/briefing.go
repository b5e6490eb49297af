package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

const maxPlateWidth = 100

// drawBriefing answers a newcomer's questions during the countdown: which boat
// is mine, which keys do I press, and what is the goal?
func (s *Stage) drawBriefing(g *grid.Grid) {
	width, height := g.Size()
	theme := s.Theme()
	lines := s.briefing(min(width, maxPlateWidth) - 2)
	if crowded := len(s.Deck.boats) > 2 && height < 24; crowded {
		lines = lines[:min(len(lines), 3)]
	}
	s.drawPlate(g, height-len(lines), lines)

	secondsLeft := (s.Countdown + sim.TicksPerSecond - 1) / sim.TicksPerSecond
	box := ui.Box{X: width/2 - 8, Y: max(height/8-1, 1), Width: 16, Height: max(height/5, 5)}
	theme.BannerIn(g, box, theme.Strong.Sayf("%d", secondsLeft))

	var cards []ui.Box
	taken := map[corner]bool{}
	for _, boat := range s.Deck.boats {
		free := s.cornerFor(boat, taken)
		taken[free] = true
		cards = append(cards, s.drawCard(g, boat, free, height-len(lines)))
	}
	s.drawTags(g, cards...)
}

// briefing returns the goal, and then what matters less.
func (s *Stage) briefing(width int) (lines []grid.Line) {
	keys := s.Keys()
	add := func(spans ...grid.Span) { lines = append(lines, grid.Line(spans).Wrap(width)...) }
	goal, warning := s.goals()
	if s.Title != "" {
		add(keys.Gold.Say(s.Title))
	}
	add(keys.Good.Say(goal))
	add(keys.Alarm.Say(warning))
	var said []input.Steering
	for _, boat := range s.Deck.boats {
		if steering := s.Deck.layout[boat].Steering; !slices.Contains(said, steering) {
			said = append(said, steering)
			add(keys.Strong.Say(keys.Advice(s.Deck.mode(), steering)))
		}
	}
	add(keys.Faint.Say(s.Footer))
	return lines
}

func (s *Stage) goals() (goal, warning string) {
	words := s.Session.Words()
	goal = words.Phrase("Pick swimmers up and bring them to the ship.")
	switch s.View.Mode {
	case sim.Gale:
		return goal, words.Phrase("Sprint to ram or dodge. Keep off the reefs!")
	case sim.Crew:
		return goal, words.Phrase("Make %d points together. Keep off the reefs!", s.View.Quota())
	case sim.Survival:
		return goal, words.Phrase("Anchor to unload. A crash costs a life!")
	}
	return goal, words.Phrase("Keep off the reefs!")
}

// corner is a quarter of the screen, which has room for one card.
type corner struct{ east, south bool }

// cornerFor returns the free corner that is nearest to a boat. The north comes first, being clear of the goal.
func (s *Stage) cornerFor(boat sim.Player, taken map[corner]bool) corner {
	place, middle := s.View.Boats[boat].Position, s.View.Rules.Sea.Size().Scale(0.5)
	east, south := place.X > middle.X, place.Y > middle.Y+1 && len(s.Deck.boats) > 2
	for _, c := range []corner{{east, south}, {east, !south}, {!east, south}} {
		if !taken[c] {
			return c
		}
	}
	return corner{!east, !south}
}

// drawCard shows a person's keys in a corner, as near to their boat as leaves the middle clear.
func (s *Stage) drawCard(g *grid.Grid, boat sim.Player, c corner, bottom int) ui.Box {
	width, height := g.Size()
	keys, name := s.Keys(), s.Name(s.Rowers[boat])
	guide := aligned(keys.Guide(boat, s.Deck.layout[boat], s.View.Mode), keys.Plain)
	box := ui.Box{Width: min(grid.Width(name)+6, width/4), Height: len(guide) + 2}
	for _, line := range guide {
		box.Width = max(box.Width, line.Width()+4)
	}
	clearance := width/4 - 2
	box.X, box.Y = max(width/2-clearance-box.Width, 0), max(height/2-1-box.Height, 1)
	if c.east {
		box.X = width - box.Width - box.X
	}
	if c.south {
		box.Y = min(height/2+2, bottom-box.Height)
	}
	panel := keys.Panel(g, box, keys.Players[boat].Say(name))
	for row, line := range guide {
		panel.Line(0, row, line...)
	}
	return box
}

// aligned indents the lines of a guide, so that their last spans start in one column.
func aligned(guide []grid.Line, paper grid.Style) []grid.Line {
	keysWidth := func(line grid.Line) int { return line[:len(line)-1].Width() }
	widest := 0
	for _, line := range guide {
		widest = max(widest, keysWidth(line))
	}
	for i, line := range guide {
		guide[i] = slices.Insert(line, 0, paper.Say(ui.Pad("", widest-keysWidth(line))))
	}
	return guide
}
