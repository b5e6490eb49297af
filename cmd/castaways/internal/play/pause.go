package play

import (
	"slices"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/screen"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/widget"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
)

// pause lies over a halted round, and reminds everybody of their keys.
type pause struct {
	*localRound
	list   *tview.List
	widget *widget.Widget
	items  []pauseItem
}

type pauseItem struct {
	key   terminal.Key
	label string
	do    func()
}

func newPause(r *localRound) *pause {
	p := &pause{localRound: r}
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
		{p.Deck.FreeKey("rbz"), words.Phrase("Restart"), p.restart},
	}
	if open := p.match.Settings; open != nil {
		settings := func() { p.Loop.Push(open()) }
		p.items = append(p.items, pauseItem{p.Deck.FreeKey("ocv"), words.Phrase("Settings"), settings})
	}
	p.items = append(p.items, pauseItem{p.Deck.QuitKey(), words.Phrase("Quit"), p.quit})
	p.list.Clear()
	for _, item := range p.items {
		p.list.AddItem(widget.Text(" "+ui.Pad(p.Keys().Label(input.Key(item.key)), 5)+item.label), "", 0, item.do)
	}
}

// restart and quit are for the round to do, once the pause has left it on top.
func (p *pause) restart() { p.leaveTo(func() { p.start(p.match, p.series) }) }
func (p *pause) quit()    { p.leaveTo(p.Loop.Pop) }

// IsOverlay implements screen.Overlay.
func (*pause) IsOverlay() {}

// Update implements screen.Screen.
func (p *pause) Update(_ *screen.Loop, message screen.Message) {
	switch message := message.(type) {
	case screen.Uncovered:
		p.takeDeck()
		p.fill()
	case terminal.Event:
		p.Tune()
		p.handle(message)
	}
}

func (p *pause) handle(event terminal.Event) {
	// Whoever paused has stopped steering, but the others may not have noticed.
	lingers := len(p.Deck.boats) > 1 && p.Deck.Lingers(event, p.Loop.Now())
	if event.Typed() == "" || p.Deck.holdsOars(event.Key) {
		used := p.Deck.lastUsed
		p.Deck.Handle(p.Loop, event) // so that players can get ready for the restart
		p.Deck.lastUsed = used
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
	const listWidth = 24
	width, height := g.Size()
	keys := p.Keys()
	width = min(width, 80) - 4
	lines := p.guides(width, height-len(p.items)-5)
	box := ui.Centred(g, width+4, len(p.items)+len(lines)+5)
	panel := keys.Panel(g, box, keys.Strong.Say(keys.Words.Phrase("Paused")))
	middle := panel
	middle.Box = panel.Centred(listWidth, panel.Height)
	middle.Widget(1, len(p.items), p.widget)
	for row, line := range lines {
		panel.Centre(len(p.items)+2+row, line...)
	}
	panel.Centre(panel.Height-1, keys.Faint.Say(p.seed()))
}

// guides returns everybody's name and keys and, if there are rows for it, how to use them.
func (p *pause) guides(width, rows int) (lines []grid.Line) {
	keys := p.Keys()
	for _, boat := range p.Deck.boats {
		parts := keys.Guide(boat, p.Deck.layout[boat], p.View.Mode)
		parts = slices.Insert(parts, 0, grid.Line{keys.Name(boat, p.Name(p.Rowers[boat]), width/3)})
		lines = append(lines, ui.Flow(parts, keys.Plain.Say("  "), width)...)
	}
	if len(lines) > 0 && len(lines) < rows {
		advice := keys.Advice(p.Deck.mode(), p.Deck.layout[p.Deck.boats[0]].Steering)
		lines = append(lines, grid.Line{keys.Plain.Say(advice)})
	}
	return lines
}
