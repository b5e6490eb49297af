package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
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
	top := s.seaBottom(g) - len(lines)
	if crowded := len(s.Keyboard.boats) > 2 && height < 24; crowded {
		lines = lines[:min(len(lines), 3)]
		top = height - len(lines)
	}
	drawPlate(g, top, lines, theme.Plain)

	secondsLeft := (s.Countdown + sim.TicksPerSecond - 1) / sim.TicksPerSecond
	box := ui.Box{X: width/2 - 8, Y: max(height/8-1, 2), Width: 16, Height: max(height/5, 5)}
	theme.Banner(g, box, theme.Strong.Sayf("%d", secondsLeft))

	var cards []ui.Box
	for _, boat := range s.Keyboard.boats {
		cards = append(cards, s.drawCard(g, boat, cards, top))
	}
	s.drawTags(g, append(cards, ui.Box{Y: top, Width: width, Height: len(lines)})...)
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
	lines = append(lines, s.steeringAdvice(keys.Strong, width)...)
	if s.Ghost != nil {
		add(keys.Plain.Say(keys.Words.Phrase("The pale boat is the ghost of your best run.")))
	}
	add(keys.Faint.Say(s.Footer))
	return lines
}

// steeringAdvice says how to use the keys, once for each way to steer that somebody here has chosen.
func (s *Stage) steeringAdvice(style grid.Style, width int) (lines []grid.Line) {
	var said []input.Steering
	for _, boat := range s.Keyboard.boats {
		if steering := s.Keyboard.layout[boat].Steering; !slices.Contains(said, steering) {
			said = append(said, steering)
			lines = append(lines, grid.Line{style.Say(s.Keys().Advice(s.Keyboard.mode(), steering))}.Wrap(width)...)
		}
	}
	return lines
}

func (s *Stage) goals() (goal, warning string) {
	words := s.Session.Words()
	goal = words.Phrase("Pick swimmers up and bring them to the ship.")
	switch s.View.Mode {
	case sim.Gale:
		if !ending.Contested(s.View) {
			return goal, words.Phrase("Sprint to gain time. Keep off the reefs!")
		}
		return goal, words.Phrase("Sprint to ram or dodge. Keep off the reefs!")
	case sim.Crew:
		return goal, words.Phrase("Make %d points together. Keep off the reefs!", s.View.Quota())
	case sim.Survival:
		return goal, words.Phrase("Anchor to unload. A crash costs a life!")
	}
	return goal, words.Phrase("Keep off the reefs!")
}

// drawCard shows a person's keys, where the card hides no other and, if it can be helped, no boat.
func (s *Stage) drawCard(g *grid.Grid, boat sim.Player, cards []ui.Box, bottom int) ui.Box {
	width, _ := g.Size()
	keys, name := s.Keys(), s.names()[boat]
	guide := aligned(keys.Guide(boat, s.Keyboard.layout[boat], s.View.Mode), keys.Plain)
	box := ui.Box{Width: max(min(grid.Width(name)+6, width/4), ui.Widest(guide)+4), Height: len(guide) + 2}
	inTheWay := slices.Concat(cards, s.hulls(g), []ui.Box{s.outline(g, s.View.Ship)})
	places := s.placesNear(g, boat, box, bottom)
	clearOf := func(others []ui.Box) int {
		return slices.IndexFunc(places, func(place ui.Box) bool { return !slices.ContainsFunc(others, place.Overlaps) })
	}
	best := clearOf(inTheWay)
	if best < 0 {
		best = max(clearOf(cards), 0)
	}
	panel := keys.Panel(g, places[best], keys.Players[boat].Say(name))
	panel.Lines(0, guide)
	return places[best]
}

// placesNear returns where a card might go, on either side of the middle, and first on its boat's side.
func (s *Stage) placesNear(g *grid.Grid, boat sim.Player, card ui.Box, bottom int) (places []ui.Box) {
	width, height := g.Size()
	x, y := render.Locate(g, s.View, s.View.Boats[boat].Position)
	west := max(width/4+2-card.Width, 0)
	columns := []int{west, width - card.Width - west}
	if x > width/2 {
		slices.Reverse(columns)
	}
	rows := []int{max(height/2-1-card.Height, 1), min(height/2+2, bottom-card.Height)}
	if y > height/2+1 {
		slices.Reverse(rows)
	}
	for _, left := range columns {
		for _, top := range append(rows, 1) {
			places = append(places, ui.Box{X: left, Y: top, Width: card.Width, Height: card.Height})
		}
	}
	return places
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
