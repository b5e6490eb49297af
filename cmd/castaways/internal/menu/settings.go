package menu

import (
	"slices"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// settings saves every change at once.
type settings struct{ optionList }

func newSettings(m *menu) settings {
	return settings{m.newOptionList(func() []option {
		if m.loop.Abilities().Touch { // a phone has no keys to set
			return slices.DeleteFunc(m.generalOptions(), func(o option) bool { return o.needsKeys })
		}
		return append(m.generalOptions(), m.keyboardOptions()...)
	})}
}

func (s settings) draw(g *grid.Grid, hints *ui.Choices) {
	s.drawTitled(g, s.theme.Strong.Say(s.words.Phrase("Settings")), hints)
}

// changePrefs makes a change, and tells of any trouble in storing it.
func (m *menu) changePrefs(change func(*prefs.Preferences)) {
	aside, err := m.session.ChangePrefs(change)
	m.adapt()
	switch {
	case err != nil && m.hidesFiles:
		m.tell(m.words.Phrase("Not saved"), m.words.Phrase("The change lasts until you quit."))
	case err != nil:
		m.tell(m.words.Phrase("Not saved"), m.words.Phrase("The change lasts until you quit."), err.Error())
	case aside != "" && !m.hidesFiles:
		m.tell(m.words.Phrase("Saved"), m.words.Phrase("The old file is kept as"), aside)
	}
}

// stepper returns the step of an option that goes through the values of a preference.
func stepper[T comparable](m *menu, values []T, field func(*prefs.Preferences) *T) func(by int) {
	return func(by int) {
		m.changePrefs(func(p *prefs.Preferences) { *field(p) = cycle(values, *field(p), by) })
	}
}

func (m *menu) generalOptions() []option {
	w, now := m.words, m.session.Prefs
	rowing := w.Phrase("This terminal cannot tell when a key comes up, so one tap always keeps you rowing.")
	if m.loop.ReportsReleases() {
		rowing = w.Phrase("Auto: hold a key to row. Tap: one tap keeps you rowing.")
	}
	onOff := []bool{false, true}
	return []option{{
		label: w.Phrase("Style"), value: w.Lookup(string(now.Style)),
		help: w.Phrase("Graphics need kitty, Konsole, Ghostty or a browser. Text works everywhere."),
		step: stepper(m, render.Styles(), func(p *prefs.Preferences) *render.Style { return &p.Style }),
	}, {
		label: w.Phrase("Palette"), value: w.Lookup(string(now.Palette)),
		help: w.Phrase("The colours of the sea and the boats."),
		step: stepper(m, render.Palettes(), func(p *prefs.Preferences) *render.Palette { return &p.Palette }),
	}, {
		label: w.Phrase("Rowing"), value: rowingName(w, now.Rowing), help: rowing, needsKeys: true,
		step: stepper(m, prefs.Rowings(), func(p *prefs.Preferences) *prefs.Rowing { return &p.Rowing }),
	}, {
		label: w.Phrase("Shakes and flashes"), value: switchName(w, now.Effects),
		help: w.Phrase("Off: the picture keeps still in a crash, and nothing blinks."),
		step: stepper(m, onOff, func(p *prefs.Preferences) *bool { return &p.Effects }),
	}, {
		label: w.Phrase("Bell"), value: switchName(w, now.Bell),
		help: w.Phrase("The terminal's bell marks the big moments of a round."),
		step: m.stepBell,
	}, {
		label: w.Phrase("Language"), value: languageName(w, m.chosenLanguage()),
		help: w.Phrase("Auto follows your system. English, português."),
		step: m.stepLanguage,
	}}
}

func rowingName(w *lang.Words, rowing prefs.Rowing) string {
	if rowing == prefs.Latch {
		return w.Phrase("tap")
	}
	return w.Phrase("auto")
}

func switchName(w *lang.Words, on bool) string {
	if on {
		return w.Phrase("on")
	}
	return w.Phrase("off")
}

// languageName gives each language its own name, for those who cannot read the others.
func languageName(w *lang.Words, language lang.Language) string {
	if language == lang.Auto {
		return w.Phrase("auto")
	}
	return language.Name()
}

func (m *menu) stepBell(int) {
	m.changePrefs(func(p *prefs.Preferences) { p.Bell = !p.Bell })
	if m.session.Prefs.Bell {
		m.loop.Bell()
	}
}

func (m *menu) chosenLanguage() lang.Language {
	if flag := m.session.Language; flag != "" && flag != lang.Auto {
		return flag
	}
	return m.session.Prefs.Language
}

// stepLanguage takes over from --lang, or the setting would seem to do nothing.
func (m *menu) stepLanguage(by int) {
	next := cycle(lang.Languages(), m.chosenLanguage(), by)
	m.session.Language = ""
	m.changePrefs(func(p *prefs.Preferences) { p.Language = next })
}

func (m *menu) keyboardOptions() (options []option) {
	const nameWidth = 22 // which leaves room for five keys
	w := m.words
	for player := range sim.Player(sim.MaxBoats) {
		options = append(options, option{
			label: grid.Clip(m.session.PlayerName(player), nameWidth),
			value: m.keysOf(player), ink: m.theme.Players[player],
			help: w.Phrase("Their name, their keys and their way to steer."),
			open: func() { m.open(newPlayerSettings(m, player)) },
		})
	}
	return append(options, option{
		label: w.Phrase("Key test"), help: w.Phrase("Does this keyboard drop keys when two of you press?"),
		open: func() { m.open(newKeyTest(m)) },
	}, option{
		label: w.Phrase("Default keys"), help: w.Phrase("Give all four players their first keys again."),
		open: func() {
			m.ask(w.Phrase("Default keys"), w.Phrase("Forget the keys that you have chosen?"),
				func() { m.changePrefs(resetKeys) })
		},
	})
}

func (m *menu) keysOf(player sim.Player) string {
	return m.keys().Labels(m.session.Prefs.Bindings[player])
}

func resetKeys(p *prefs.Preferences) {
	for player, controls := range input.DefaultBindings() {
		p.Bindings[player].Keys = controls.Keys
	}
}
