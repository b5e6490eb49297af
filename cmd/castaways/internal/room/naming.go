package room

import (
	"strings"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// naming asks for the name of each person at a guest's keyboard.
type naming struct {
	visit  *Visit
	person sim.Player
	field  *tview.InputField
	widget *widget.Widget
}

func newNaming(v *Visit) *naming {
	n := &naming{visit: v}
	n.ask(sim.Player1)
	return n
}

func (n *naming) ask(person sim.Player) {
	n.person = person
	n.field = tview.NewInputField().SetPlaceholder(widget.Text(n.visit.lobby.me.name(person)))
	n.field.SetAcceptanceFunc(tview.InputFieldMaxLength(prefs.MaxNameLength))
	n.widget = widget.New(n.field)
}

// IsOverlay implements screen.Overlay.
func (*naming) IsOverlay() {}

// Update implements screen.Screen.
func (n *naming) Update(loop *screen.Loop, message screen.Message) {
	event, isEvent := message.(terminal.Event)
	switch pressed := event.Kind == terminal.KeyPressed; {
	case !isEvent:
	case pressed && event.Key == terminal.Escape:
		loop.Pop()
	case pressed && event.Key == terminal.Enter:
		n.keep()
		if n.person == sim.Player1 && n.visit.lobby.me.paired {
			n.ask(sim.Player2)
		} else {
			loop.Pop()
		}
	default:
		n.widget.Handle(event)
	}
}

func (n *naming) keep() {
	s := n.visit.session
	if name := strings.TrimSpace(grid.Printable(n.field.GetText())); name != "" {
		if _, err := s.ChangePrefs(func(p *prefs.Preferences) { p.Names[n.person] = name }); err != nil {
			s.Warn(s.Words().Phrase("the name was not saved: %v", err))
		}
	}
}

// Draw implements screen.Screen.
func (n *naming) Draw(g *grid.Grid) {
	s := n.visit.session
	theme, words := ui.NewTheme(s.Look(n.visit.loop.Abilities())), s.Words()
	title := words.Phrase("Your name")
	if n.person == sim.Player2 {
		title = words.Phrase("The second player's name")
	}
	panel := theme.Panel(g, ui.Centred(g, prefs.MaxNameLength+6, 5), theme.Strong.Say(title))
	panel.Widget(1, 1, n.widget)
	panel.Hints(
		ui.Hint{Key: "Enter", Action: words.Phrase("keep")},
		ui.Hint{Key: "Esc", Action: words.Phrase("cancel")},
	)
}
