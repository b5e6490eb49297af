package room

import (
	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// prompt asks for a line of text, over the lobby or the result.
type prompt struct {
	visit *Visit
	title string
	form  *ui.LineForm
}

// IsOverlay implements screen.Overlay.
func (*prompt) IsOverlay() {}

// Update implements screen.Screen.
func (p *prompt) Update(_ *screen.Loop, message screen.Message) {
	if event, isEvent := message.(terminal.Event); isEvent {
		p.form.Handle(event)
	}
}

// Draw implements screen.Screen.
func (p *prompt) Draw(g *grid.Grid) {
	keys := p.visit.keys()
	p.form.Draw(g, keys, keys.Strong.Say(p.title))
}

// notice is a sentence with its answers, over the lobby or the result.
type notice struct {
	visit       *Visit
	title, text string
	choices     *ui.Choices
}

func (v *Visit) newNotice(title, text string, answers ...ui.Choice) *notice {
	return &notice{v, title, text, ui.NewChoices(func() []ui.Choice { return answers })}
}

// dismissal is the answer that only closes a notice.
func (v *Visit) dismissal(label string) ui.Choice {
	return ui.Choice{Key: terminal.Escape, Also: []terminal.Key{terminal.Enter}, Label: label, Do: v.loop.Pop}
}

// IsOverlay implements screen.Overlay.
func (*notice) IsOverlay() {}

// Update implements screen.Screen.
func (n *notice) Update(_ *screen.Loop, message screen.Message) {
	if event, isEvent := message.(terminal.Event); isEvent {
		n.choices.Handle(event)
	}
}

// Draw implements screen.Screen.
func (n *notice) Draw(g *grid.Grid) {
	const width, rowsAround = 52, 3
	keys := n.visit.keys()
	lines := grid.Line{keys.Plain.Say(n.text)}.Wrap(width - boxColumns)
	panel := keys.Panel(g, grid.Centred(g.Bounds(), width, len(lines)+rowsAround+boxRows), keys.Gold.Say(n.title))
	panel.CentreLines(1, lines)
	n.choices.Draw(panel, keys)
}

// askName asks for the name of a person at a guest's keyboard, and then for the second one's.
func (v *Visit) askName(person sim.Player) *prompt {
	s, words := v.session, v.session.Words()
	save := func(name string) {
		var err error
		if name != "" { // or else the old one stays
			_, err = s.ChangePrefs(func(p *prefs.Preferences) { p.Names[person] = name })
		}
		if person == sim.Player1 && v.lobby.me.paired {
			v.loop.Replace(v.askName(sim.Player2))
		} else {
			v.loop.Pop()
		}
		if err != nil {
			v.tellNotSaved(err)
		}
	}
	title := words.Phrase("Your name")
	if person == sim.Player2 {
		title = words.Phrase("The second player's name")
	}
	return &prompt{v, title, ui.NewNameForm(words, "", v.lobby.me.name(person), save, v.loop.Pop)}
}

// tellNotSaved gives the cause only to the host, as it holds a path of their machine.
func (v *Visit) tellNotSaved(cause error) {
	words := v.session.Words()
	text := words.Phrase("The change lasts until you quit.")
	if v.guest.isHost {
		text += " " + cause.Error()
	}
	v.loop.Push(v.newNotice(words.Phrase("Not saved"), text, v.dismissal(words.Phrase("back"))))
}

// askToLeave asks a host who has guests first. The answer is another key, far from those that steer.
func (v *Visit) askToLeave() {
	leave := func() {
		v.leaving = true
		v.loop.Pop()
	}
	if !v.guest.isHost || v.lobby.guests == 1 {
		leave()
		return
	}
	words := v.session.Words()
	v.open(v.newNotice(words.Phrase("Stop hosting?"), words.Phrase("If you leave, the game ends for everybody."),
		ui.Choice{Key: "y", Label: v.leaveLabel(), Do: leave},
		v.dismissal(words.Phrase("stay")),
	))
}
