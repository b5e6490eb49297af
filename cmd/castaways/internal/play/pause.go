package play

import (
	"slices"
	"strings"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
)

// pause lies over a halted round, and reminds everybody of their keys.
type pause struct {
	*roundScreen
	list   *tview.List
	widget *widget.Widget
	items  []pauseItem
}

type pauseItem struct {
	key   terminal.Key
	label string
	do    func()
}

func newPause(r *roundScreen) *pause {
	p := &pause{roundScreen: r}
	p.list = tview.NewList().ShowSecondaryText(false).SetHighlightFullLine(true).SetWrapAround(false)
	p.widget = widget.New(p.list)
	p.fill()
	return p
}

// fill makes the list. No shortcut is a steering key, as somebody else may still be tapping it.
func (p *pause) fill() {
	words := p.Session.Words()
	p.items = []pauseItem{
		{terminal.Escape, words.Phrase("Resume"), p.Loop.Pop},
		{p.Helm.FreeKey("rbz"), words.Phrase("Restart"), p.restart},
	}
	if open := p.options.Settings; open != nil {
		settings := func() { p.Loop.Push(open()) }
		p.items = append(p.items, pauseItem{p.Helm.FreeKey("ocv"), words.Phrase("Settings"), settings})
	}
	quit := pauseItem{p.Helm.QuitKey(), words.Phrase("Quit"), func() { p.leaveTo(p.Loop.Pop) }}
	if p.options.InMenu {
		quit.label = words.Phrase("Menu")
	}
	p.items = append(p.items, quit)
	p.list.Clear()
	for _, item := range p.items {
		p.list.AddItem(widget.Text(" "+ui.Pad(p.Keys().Label(input.Key(item.key)), 5)+item.label), "", 0, nil)
	}
}

func (p *pause) restart() {
	p.leaveTo(func() { p.playAgain(p.Plan, p.Series) })
}

// IsOverlay implements screen.Overlay.
func (*pause) IsOverlay() {}

// Update implements screen.Screen.
func (p *pause) Update(_ *screen.Loop, message screen.Message) {
	switch message := message.(type) {
	case screen.Uncovered:
		p.seatPeople()
		p.fill()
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
	shortcut := slices.IndexFunc(p.items, func(item pauseItem) bool { return item.key == event.Key })
	switch pressed := event.Kind == terminal.KeyPressed; {
	case pressed && prefs.Pauses(event.Key):
		p.Loop.Pop()
	case pressed && shortcut >= 0:
		p.items[shortcut].do()
	case ui.Confirms(event):
		p.items[p.list.GetCurrentItem()].do()
	case event.Key == terminal.Up, event.Key == terminal.Down, event.Key == terminal.Tab:
		p.widget.Handle(event)
	}
}

// Draw implements screen.Screen.
func (p *pause) Draw(g *grid.Grid) {
	const listWidth, leastWidth, mostWidth = 24, 40, 76
	const frameRows = 4 // the outline, and a gap above and below the list
	width, height := g.Size()
	keys := p.Keys()
	lines := p.notes(min(width-4, mostWidth))
	lines = lines[:min(len(lines), height-len(p.items)-frameRows)]
	box := ui.Centred(g, max(ui.Widest(lines), leastWidth)+4, len(p.items)+len(lines)+frameRows)
	panel := keys.Panel(g, box, keys.Strong.Say(keys.Words.Phrase("Paused")))
	middle := panel
	middle.Box = panel.Centred(listWidth, panel.Height)
	middle.Widget(1, len(p.items), p.widget)
	panel.CentreLines(len(p.items)+2, lines)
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
type story struct{ *roundScreen }

// IsOverlay implements screen.Overlay.
func (story) IsOverlay() {}

// Update implements screen.Screen.
func (s story) Update(loop *screen.Loop, message screen.Message) {
	event, _ := message.(terminal.Event)
	s.Tune()
	switch {
	case ui.Confirms(event):
		loop.Pop()
	case event.Kind == terminal.KeyPressed && (event.Key == terminal.Escape || event.Key == s.Helm.QuitKey()):
		s.leaveTo(loop.Pop)
	}
}

// Draw implements screen.Screen.
func (s story) Draw(g *grid.Grid) {
	width, height := g.Size()
	width = min(width, 72)
	theme, words := s.Theme(), s.Session.Words()
	var lines []grid.Line
	for paragraph := range strings.SplitSeq(s.Plan.Chart.Story.In(string(words.Language())), "\n\n") {
		text := strings.Join(strings.Fields(paragraph), " ")
		lines = slices.Concat(lines, grid.Line{theme.Plain.Say(text)}.Wrap(width-4), []grid.Line{nil})
	}
	if rows := height - 5; len(lines) > rows {
		lines = append(lines[:rows-1], grid.Line{theme.Faint.Say(grid.Ellipsis)})
	}
	panel := theme.Panel(g, ui.Centred(g, width, len(lines)+5), theme.Gold.Say(Title(words, s.Plan)))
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
