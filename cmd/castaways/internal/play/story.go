package play

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/chart"
	"github.com/castaways/castaways/cmd/internal/screen"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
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
	case event.Kind == terminal.KeyPressed && (event.Key == terminal.Escape || event.Key == s.Deck.QuitKey()):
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

func (r *localRound) starGoal(stars, points int) grid.Line {
	theme := r.Theme()
	return grid.Line{theme.Gold.Say(theme.Stars(stars)), theme.Plain.Sayf(" %d", points)}
}

// drawStars shows in a corner what the next star takes.
func (r *localRound) drawStars(g *grid.Grid) {
	_, height := g.Size()
	theme, goals := r.Theme(), r.starGoals
	score, _ := r.View.Totals()
	line := grid.Line{theme.Gold.Say(theme.Stars(chart.MaxStars))}
	if next := slices.IndexFunc(goals, func(goal int) bool { return goal > score }); next >= 0 {
		line = append(r.starGoal(next+1, score), theme.Faint.Sayf("/%d", goals[next]))
	}
	margin := grid.Line{theme.Plain.Say(" ")}
	g.Write(0, height-1, slices.Concat(margin, line, margin)...)
}

func (r *localRound) hint() string {
	if r.coach == nil {
		return ""
	}
	return r.Advice(r.coach.Hint())
}

// Advice returns a chart's hint, with the keys of those who are playing.
func (s *Stage) Advice(hint chart.Text) string {
	if len(s.Deck.boats) == 0 {
		return ""
	}
	text := s.inLanguage(hint)
	if !strings.Contains(text, "{") {
		return text
	}
	keys := s.Keys()
	keyNames := []string{"{row}", "{back}", "{left}", "{right}", "{action}"} // by input.Action
	byTurns := func(boat sim.Player) bool { return s.Deck.layout[boat].Steering != input.Compass }
	teachesTurns := func(name string) bool { return strings.Contains(text, name) }
	if !slices.ContainsFunc(s.Deck.boats, byTurns) && slices.ContainsFunc(keyNames[:input.Special], teachesTurns) {
		return keys.Advice(s.Deck.mode(), input.Compass)
	}
	for action, name := range keyNames {
		var labels []string
		for _, boat := range s.Deck.boats {
			labels = append(labels, keys.Label(s.Deck.layout[boat].Keys[action]))
		}
		text = strings.ReplaceAll(text, name, strings.Join(labels, "/"))
	}
	return text
}

func (s *Stage) inLanguage(text chart.Text) string {
	return text.In(string(s.Session.Words().Language()))
}
