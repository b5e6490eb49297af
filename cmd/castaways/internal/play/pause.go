package play

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// pause lies over a halted round, and reminds everybody of their keys.
type pause struct {
	*roundScreen
	list *ui.List
}

func newPause(r *roundScreen) *pause {
	p := &pause{roundScreen: r}
	p.list = ui.NewList(p.offer)
	return p
}

// offer uses no key that steers, as somebody else may still be tapping it.
func (p *pause) offer() []ui.Choice {
	words := p.Session.Words()
	restart := func() { p.playAgain(p.Plan, p.Series) }
	choices := []ui.Choice{
		{Key: terminal.Escape, Label: words.Phrase("Resume"), Do: p.Loop.Pop},
		{Key: p.Helm.FreeKey("rbz"), Label: words.Phrase("Restart"), Do: func() { p.leaveTo(restart) }},
	}
	if settings := p.options.Settings; settings != nil {
		open := func() { p.Loop.Push(settings()) }
		choices = append(choices, ui.Choice{Key: p.Helm.FreeKey("ocv"), Label: words.Phrase("Settings"), Do: open})
	}
	quit := ui.Choice{Key: p.Helm.QuitKey(), Label: words.Phrase("Quit"), Do: func() { p.leaveTo(p.Loop.Pop) }}
	if p.options.InMenu {
		quit.Label = words.Phrase("Menu")
	}
	return append(choices, quit)
}

// IsOverlay implements screen.Overlay.
func (*pause) IsOverlay() {}

// Update implements screen.Screen.
func (p *pause) Update(_ *screen.Loop, message screen.Message) {
	switch message := message.(type) {
	case screen.Uncovered:
		p.seatPeople()
		p.list = ui.NewList(p.offer) // with the selection on Resume
	case terminal.Event:
		p.Tune()
		p.handle(message)
	}
}

func (p *pause) handle(event terminal.Event) {
	// Whoever paused has stopped steering, but the others may not have noticed.
	lingers := len(p.Helm.boats) > 1 && p.Helm.lingers(event, p.Loop.Now())
	if event.Typed() == "" || p.Helm.holdsOars(event.Key) {
		p.Helm.steer(p.Loop, event) // so that players can get ready to go on
	}
	if lingers {
		return
	}
	if event.Kind == terminal.KeyPressed && prefs.Pauses(event.Key) {
		p.Loop.Pop()
	} else {
		p.list.Handle(event)
	}
}

// Draw implements screen.Screen.
func (p *pause) Draw(g *grid.Grid) {
	const leastWidth, mostWidth = 40, 76
	const frameRows = 4 // the outline, and a gap above and below the list
	width, height := g.Size()
	keys := p.Keys()
	lines := p.notes(min(width-4, mostWidth))
	lines = lines[:min(len(lines), height-p.list.Height()-frameRows)]
	box := grid.Centred(g.Bounds(), max(ui.Widest(lines), leastWidth)+4, p.list.Height()+len(lines)+frameRows)
	panel := keys.Panel(g, box, keys.Strong.Say(keys.Words.Phrase("Paused")))
	p.list.Draw(panel, 1, keys)
	panel.CentreLines(p.list.Height()+2, lines)
}

// notes returns the chart's hint, everybody's name and keys, how to use them, and the seed.
func (p *pause) notes(width int) []grid.Line {
	keys := p.Keys()
	lines := grid.Line{keys.Gold.Say(p.Advice())}.Wrap(width)
	for _, boat := range p.Helm.boats {
		parts := keys.Guide(boat, p.Helm.bindings[boat], p.View.Mode)
		parts = slices.Insert(parts, 0, grid.Line{keys.Name(boat, p.names()[boat], width/3)})
		lines = append(lines, ui.Flow(parts, keys.Plain.Say("  "), width)...)
	}
	return slices.Concat(lines, p.steeringAdvice(keys.Plain, width), grid.Line{keys.Faint.Say(p.seed())}.Wrap(width))
}

// story tells a chart's story over its sea, until the players are ready.
type story struct {
	*roundScreen
	choices *ui.Choices
}

func newStory(r *roundScreen) story {
	leave := func() { r.leaveTo(r.Loop.Pop) }
	return story{r, ui.NewChoices(func() []ui.Choice {
		return []ui.Choice{
			{Key: terminal.Enter, Label: r.Session.Words().Phrase("set off"), Do: r.Loop.Pop},
			{Key: terminal.Escape, Also: []terminal.Key{r.Helm.QuitKey()}, Label: r.leaveLabel(), Do: leave},
		}
	})}
}

// IsOverlay implements screen.Overlay.
func (story) IsOverlay() {}

// Update implements screen.Screen.
func (s story) Update(_ *screen.Loop, message screen.Message) {
	event, _ := message.(terminal.Event)
	s.Tune()
	s.choices.Handle(event)
}

// Draw implements screen.Screen.
func (s story) Draw(g *grid.Grid) {
	width, height := g.Size()
	width = min(width, 72)
	theme, words := s.Theme(), s.Session.Words()
	lines := append(grid.Line{theme.Plain.Say(s.Plan.Chart.Story.In(words.Language()))}.Wrap(width-4), nil)
	if rows := height - 5; len(lines) > rows {
		lines = append(lines[:rows-1], grid.Line{theme.Faint.Say(grid.Ellipsis)})
	}
	panel := theme.Panel(g, grid.Centred(g.Bounds(), width, len(lines)+5), theme.Gold.Say(Title(words, s.Plan)))
	panel.Lines(1, lines)
	var goals []grid.Line
	for star, points := range s.starGoals {
		goals = append(goals, s.starGoal(star+1, points))
	}
	panel.CentreLines(1+len(lines), ui.Flow(goals, theme.Plain.Say("    "), panel.Width))
	s.choices.DrawOnOutline(panel, s.Keys())
}
