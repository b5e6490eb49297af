package play

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// story tells a chart's story over its sea, until the players are ready.
type story struct{ *localRound }

// IsOverlay implements screen.Overlay.
func (story) IsOverlay() {}

// Update implements screen.Screen.
func (s story) Update(loop *screen.Loop, message screen.Message) {
	event, _ := message.(terminal.Event)
	s.Tune()
	switch {
	case ui.Confirms(event):
		loop.Pop()
	case event.Kind == terminal.KeyPressed && (event.Key == terminal.Escape || event.Key == s.Keyboard.QuitKey()):
		s.leaveTo(loop.Pop)
	}
}

// Draw implements screen.Screen.
func (s story) Draw(g *grid.Grid) {
	width, height := g.Size()
	width = min(width, 72)
	theme, words := s.Theme(), s.Session.Words()
	var lines []grid.Line
	for paragraph := range strings.SplitSeq(s.inLanguage(s.match.Chart.Story), "\n\n") {
		text := strings.Join(strings.Fields(paragraph), " ")
		lines = slices.Concat(lines, grid.Line{theme.Plain.Say(text)}.Wrap(width-4), []grid.Line{nil})
	}
	if rows := height - 5; len(lines) > rows {
		lines = append(lines[:rows-1], grid.Line{theme.Faint.Say(grid.Ellipsis)})
	}
	panel := theme.Panel(g, ui.Centred(g, width, len(lines)+5), theme.Gold.Say(s.title()))
	panel.Lines(1, lines)
	var goals []grid.Line
	for star, points := range s.starGoals {
		goals = append(goals, s.starGoal(star+1, points))
	}
	panel.CentreLines(1+len(lines), ui.Flow(goals, theme.Plain.Say("    "), panel.Width))
	panel.Hints(
		ui.Hint{Key: "Enter", Action: words.Phrase("set off")},
		ui.Hint{Key: "Esc", Action: s.leaveLabel()},
	)
}
