package menu

import (
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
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

func (s playerSettings) draw(g *grid.Grid, hints *ui.Choices) {
	s.drawTitled(g, s.theme.Players[s.player].Say(s.words.Phrase("Player %d", s.player.Number())), hints)
}

func actionName(w *lang.Words, steering input.Steering, action input.Action) string {
	if action == input.Special {
		return w.Phrase("sprint or anchor")
	}
	if steering == input.Compass {
		return [...]string{w.Phrase("north"), w.Phrase("south"), w.Phrase("west"), w.Phrase("east")}[action]
	}
	return [...]string{w.Phrase("row"), w.Phrase("row back"), w.Phrase("turn left"), w.Phrase("turn right")}[action]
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

func (k *keyPrompt) choices() []ui.Choice {
	return []ui.Choice{{Key: terminal.Escape, Label: k.words.Phrase("cancel"), Do: k.loop.Pop}}
}

func (k *keyPrompt) handle(event terminal.Event) {
	if event.Kind != terminal.KeyPressed {
		return
	}
	key, bindings := input.Key(event.Key), k.session.Prefs.Bindings
	owner, use, taken := bindings.Find(key)
	// Few keyboards ever have a third or fourth player, so the first two may take their keys.
	yields := taken && owner > sim.Player2 && k.player <= sim.Player2
	if yields {
		bindings[owner].Keys[use] = ""
	}
	switch {
	case prefs.Pauses(event.Key):
		k.refusal = k.words.Phrase("%s pauses the game.", k.keys().Label(key))
	case bindings.Bind(k.player, k.action, key) != nil:
		k.refusal = k.words.Phrase("%s is taken. Player %d: %s.",
			k.keys().Label(key), owner.Number(), actionName(k.words, bindings[owner].Steering, use))
	default:
		bindings.Complete()
		k.loop.Pop()
		if yields {
			k.tell(k.words.Phrase("Player %d", owner.Number()),
				k.words.Phrase("%s was theirs. They now have %s instead.",
					k.keys().Label(key), k.keys().Label(bindings[owner].Keys[use])))
		}
		k.changePrefs(func(p *prefs.Preferences) { p.Bindings = bindings })
	}
}

func (k *keyPrompt) draw(g *grid.Grid, hints *ui.Choices) {
	title := k.theme.Players[k.player].Say(k.session.PlayerName(k.player))
	panel := k.theme.Panel(g, grid.Centred(g.Bounds(), terminal.MinWidth, 6), title)
	action := actionName(k.words, k.session.Prefs.Bindings[k.player].Steering, k.action)
	panel.Centre(1, k.theme.Strong.Say(k.words.Phrase("Press the new key: %s", action)))
	panel.Centre(2, k.theme.Alarm.Say(k.refusal))
	hints.DrawOnOutline(panel, k.keys())
}

// nameForm asks for a player's name.
type nameForm struct {
	*menu
	player sim.Player
	form   *ui.LineForm
}

func newNameForm(m *menu, player sim.Player) nameForm {
	save := func(name string) {
		m.loop.Pop()
		m.changePrefs(func(p *prefs.Preferences) { p.Names[player] = name })
	}
	unnamed := m.words.Phrase("Player %d", player.Number())
	return nameForm{m, player, ui.NewNameForm(m.words, m.session.Prefs.Names[player], unnamed, save, m.loop.Pop)}
}

func (f nameForm) handle(event terminal.Event) { f.form.Handle(event) }

func (f nameForm) draw(g *grid.Grid, _ *ui.Choices) {
	f.form.Draw(g, f.keys(), f.theme.Players[f.player].Say(f.words.Phrase("Name of player %d", f.player.Number())))
}

// chordTime is how long a key counts as down on a terminal that cannot say.
// Even there, a key that the keyboard drops never arrives.
const chordTime = 1500 * time.Millisecond

// chord is the first two players rowing and turning at once.
type chord struct {
	keys   []input.Key // two of each player
	passed bool
}

// keyTest shows whether the keyboard can report four keys at once. Many cannot, for some sets of four.
type keyTest struct {
	*menu
	chords []chord
	glow   ui.Glow
}

func newKeyTest(m *menu) *keyTest {
	test := &keyTest{menu: m}
	first, second := m.session.Prefs.Bindings[sim.Player1].Keys, m.session.Prefs.Bindings[sim.Player2].Keys
	for _, oars := range []input.Action{input.Ahead, input.Astern} {
		for _, one := range []input.Action{input.Port, input.Starboard} {
			for _, other := range []input.Action{input.Port, input.Starboard} {
				keys := []input.Key{first[oars], first[one], second[oars], second[other]}
				test.chords = append(test.chords, chord{keys: keys})
			}
		}
	}
	return test
}

func (k *keyTest) choices() []ui.Choice {
	back := k.back()
	back.Also = nil // Q may be somebody's key
	return []ui.Choice{back}
}

func (k *keyTest) handle(event terminal.Event) {
	k.glow.Note(k.loop, event, chordTime)
	isUp := func(key input.Key) bool { return !k.glow.Lit(key) }
	for i, c := range k.chords {
		if !c.passed && !slices.ContainsFunc(c.keys, isUp) {
			k.chords[i].passed = true
			if !k.loop.ReportsReleases() {
				k.glow.Clear() // or these keys would count toward the next chord
			}
		}
	}
}

func (k *keyTest) draw(g *grid.Grid, hints *ui.Choices) {
	const firstRow, statusWidth = 3, 10
	w, theme := k.words, k.theme
	box := grid.Centred(g.Bounds(), terminal.MinWidth, terminal.MinHeight)
	panel := theme.Panel(g, box, theme.Strong.Say(w.Phrase("Key test")))
	panel.Paragraph(0, theme.Plain.Say(
		w.Phrase("Hold the four keys of a row together, then let go. A key that does not light up is being dropped.")))

	summary := theme.Good.Say(w.Phrase("This keyboard drops none of them."))
	for row, c := range k.chords {
		status := theme.Good.Say(w.Phrase("works"))
		if !c.passed {
			status = theme.Faint.Say(w.Phrase("to try"))
			summary = theme.Faint.Say(w.Phrase("If a row never works, choose other keys."))
		}
		var caps grid.Line
		for i, key := range c.keys {
			caps = append(caps, k.keycap(sim.Player(i/2), key)...)
		}
		panel.Line(statusWidth, firstRow+row, status)
		panel.Line(2*statusWidth, firstRow+row, caps...)
	}
	panel.Centre(firstRow+len(k.chords)+1, summary)

	// Every key lights up here, so that three or four people can try sets of their own.
	for seat, controls := range k.session.Prefs.Bindings {
		player, row := sim.Player(seat), panel.Height-sim.MaxBoats+seat
		var caps grid.Line
		for _, key := range controls.Keys {
			caps = append(caps, k.keycap(player, key)...)
		}
		panel.Line(0, row, theme.Name(player, k.session.PlayerName(player), 2*statusWidth-1))
		panel.Line(2*statusWidth, row, caps...)
	}
	hints.DrawOnOutline(panel, k.keys())
}

// keycap returns a key in its player's colour, or solid white while it is down.
func (k *keyTest) keycap(player sim.Player, key input.Key) grid.Line {
	label := k.keys().Label(key)
	if k.glow.Lit(key) {
		return grid.Line{k.theme.Strong.Reversed().Say("*" + label + "*"), k.theme.Plain.Say(" ")}
	}
	return grid.Line{k.theme.Players[player].Say(" " + label + " "), k.theme.Plain.Say(" ")}
}
