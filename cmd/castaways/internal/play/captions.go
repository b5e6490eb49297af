package play

import (
	"slices"
	"strings"

	"github.com/castaways/castaways/cmd/internal/sea/chart"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

func (r *localRound) title() string {
	if r.match.Chart != nil {
		return r.inLanguage(r.match.Chart.Title)
	}
	return r.match.Title
}

func (r *localRound) caption() string {
	if !r.allOut() {
		return r.hint()
	}
	return r.Session.Words().Phrase("Out of lives. %s skips to the result.", r.Keys().Label(input.Key(r.skipKey())))
}

func (r *localRound) footer() string {
	words := r.Session.Words()
	footer := words.Phrase("Esc pauses.") + " " + r.seed()
	if len(r.Keyboard.boats) == 1 {
		footer = words.Phrase("You may also use %s.", r.Keys().Labels(r.Keyboard.spareControls())) + " " + footer
	}
	return strings.TrimSpace(footer)
}

// seed names the sea, unless it is a chart's.
func (r *localRound) seed() string {
	if r.match.Chart != nil {
		return ""
	}
	return r.Session.Words().Phrase("Seed %d.", r.View.Seed)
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
	if len(s.Keyboard.boats) == 0 {
		return ""
	}
	text := s.inLanguage(hint)
	if !strings.Contains(text, "{") {
		return text
	}
	keys := s.Keys()
	keyNames := []string{"{row}", "{back}", "{left}", "{right}", "{action}"} // by input.Action
	byTurns := func(boat sim.Player) bool { return s.Keyboard.layout[boat].Steering != input.Compass }
	teachesTurns := func(name string) bool { return strings.Contains(text, name) }
	if !slices.ContainsFunc(s.Keyboard.boats, byTurns) && slices.ContainsFunc(keyNames[:input.Special], teachesTurns) {
		return keys.Advice(s.Keyboard.mode(), input.Compass)
	}
	for action, name := range keyNames {
		var labels []string
		for _, boat := range s.Keyboard.boats {
			labels = append(labels, keys.Label(s.Keyboard.layout[boat].Keys[action]))
		}
		text = strings.ReplaceAll(text, name, strings.Join(labels, "/"))
	}
	return text
}

func (s *Stage) inLanguage(text chart.Text) string {
	return text.In(string(s.Session.Words().Language()))
}
