package menu

import (
	"strings"

	"github.com/rivo/tview"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/cmd/internal/tui/widget"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// playerSettings are one player's name, way to steer and keys.
type playerSettings struct {
	optionList
	player sim.Player
}

func newPlayerSettings(m *menu, player sim.Player) playerSettings {
	return playerSettings{m.newOptionList(func() []option { return m.playerOptions(player) }), player}
}

func (s playerSettings) draw(g *grid.Grid) {
	title := s.theme.Players[s.player].Say(s.words.Phrase("Player %d", s.player.Number()))
	s.drawTitled(g, title, ui.Hint{Key: "Enter", Action: s.words.Phrase("change")})
}

func (m *menu) playerOptions(player sim.Player) []option {
	w, controls := m.words, m.session.Prefs.Bindings[player]
	steering := w.Phrase("turns")
	help := w.Phrase("Left and right turn the boat, a step for each tap. Or try the compass.")
	if controls.Steering == input.Compass {
		steering = w.Phrase("compass")
		help = w.Phrase("A key sets the course, and the boat turns to it. Two keys give a diagonal.")
	}
	options := []option{{
		label: w.Phrase("Name"), value: m.session.PlayerName(player), ink: m.theme.Players[player],
		help: w.Phrase("Shown in the status row, the scores and replays."),
		open: func() { m.open(newNameForm(m, player)) },
	}, {
		label: w.Phrase("Steering"), value: steering, help: help,
		step: stepper(m, input.Steerings(), func(p *prefs.Preferences) *input.Steering {
			return &p.Bindings[player].Steering
		}),
	}}
	for i, key := range controls.Keys {
		action := input.Action(i)
		options = append(options, option{
			label: ui.Capitalised(actionName(w, controls.Steering, action)), value: m.keys().Label(key),
			help: w.Phrase("Press Enter, then the new key."),
			open: func() { m.open(&keyPrompt{menu: m, player: player, action: action}) },
		})
	}
	return options
}

// keyPrompt waits for the new key of an action.
type keyPrompt struct {
	*menu
	player  sim.Player
	action  input.Action
	refusal string
}

func (k *keyPrompt) handle(event terminal.Event) {
	if event.Kind != terminal.KeyPressed {
		return
	}
	if event.Key == terminal.Escape {
		k.loop.Pop()
		return
	}
	key, layout := input.Key(event.Key), k.session.Prefs.Bindings
	owner, use, taken := layout.Find(key)
	// Most keyboards never have a third player, whose keys should not stand in the way of the first two.
	yields := taken && owner > sim.Player2 && k.player <= sim.Player2
	if yields {
		layout[owner].Keys[use] = ""
	}
	switch {
	case prefs.Pauses(event.Key):
		k.refusal = k.words.Phrase("%s pauses the game.", k.keys().Label(key))
	case layout.Bind(k.player, k.action, key) != nil:
		k.refusal = k.words.Phrase("%s is taken. Player %d: %s.",
			k.keys().Label(key), owner.Number(), actionName(k.words, layout[owner].Steering, use))
	default:
		layout.Complete()
		k.loop.Pop()
		if yields {
			k.tell(k.words.Phrase("Player %d", owner.Number()),
				k.words.Phrase("%s was theirs. They now have %s instead.",
					k.keys().Label(key), k.keys().Label(layout[owner].Keys[use])))
		}
		k.changePrefs(func(p *prefs.Preferences) { p.Bindings = layout })
	}
}

func (k *keyPrompt) draw(g *grid.Grid) {
	title := k.theme.Players[k.player].Say(k.session.PlayerName(k.player))
	panel := k.theme.Panel(g, grid.Centred(g.Bounds(), terminal.MinWidth, 6), title)
	action := actionName(k.words, k.session.Prefs.Bindings[k.player].Steering, k.action)
	panel.Centre(1, k.theme.Strong.Say(k.words.Phrase("Press the new key: %s", action)))
	panel.Centre(2, k.theme.Alarm.Say(k.refusal))
	panel.Hints(ui.Hint{Key: "Esc", Action: k.words.Phrase("cancel")})
}

// nameForm asks for a player's name.
type nameForm struct {
	*menu
	player sim.Player
	field  *tview.InputField
	widget *widget.Widget
}

func newNameForm(m *menu, player sim.Player) nameForm {
	field := tview.NewInputField().SetLabel(m.words.Phrase("Name"))
	field.SetText(grid.Printable(m.session.Prefs.Names[player]))
	field.SetPlaceholder(m.words.Phrase("Player %d", player.Number()))
	field.SetAcceptanceFunc(tview.InputFieldMaxLength(prefs.MaxNameLength))
	form := tview.NewForm().AddFormItem(field)
	form.SetBorderPadding(0, 0, 1, 1)
	return nameForm{m, player, field, widget.New(form)}
}

func (f nameForm) handle(event terminal.Event) {
	switch {
	case event.Typed() == terminal.Escape:
		f.loop.Pop()
	case event.Key == terminal.Enter && ui.Confirms(event):
		f.loop.Pop()
		f.changePrefs(func(p *prefs.Preferences) { p.Names[f.player] = strings.TrimSpace(f.field.GetText()) })
	default:
		f.widget.Handle(event)
	}
}

func (f nameForm) draw(g *grid.Grid) {
	title := f.theme.Players[f.player].Say(f.words.Phrase("Name of player %d", f.player.Number()))
	panel := f.theme.Panel(g, grid.Centred(g.Bounds(), optionsWidth, 5), title)
	panel.Widget(1, 1, f.widget)
	panel.Hints(ui.Hint{Key: "Enter", Action: f.words.Phrase("save")},
		ui.Hint{Key: "Esc", Action: f.words.Phrase("cancel")})
}
