package menu

import (
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/profile/prefs"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/sim"
)

// menuModes lists the modes as the menu offers them.
func menuModes() []sim.Mode { return []sim.Mode{sim.Gale, sim.Calm, sim.Survival, sim.Crew} }

func modeName(w *lang.Words, mode sim.Mode) string { return ui.ModeWords(w, mode).Name }

func actionName(w *lang.Words, steering input.Steering, action input.Action) string {
	if action == input.Special {
		return w.Phrase("sprint or anchor")
	}
	if steering == input.Compass {
		return [...]string{w.Phrase("north"), w.Phrase("south"), w.Phrase("west"), w.Phrase("east")}[action]
	}
	return [...]string{w.Phrase("row"), w.Phrase("row back"), w.Phrase("turn left"), w.Phrase("turn right")}[action]
}

func rowingName(w *lang.Words, rowing prefs.Rowing) string {
	if rowing == prefs.Latch {
		return w.Phrase("tap")
	}
	return w.Phrase("auto")
}

// languageName gives each language its own name, for those who cannot read the other.
func languageName(w *lang.Words, language lang.Language) string {
	switch language {
	case lang.English:
		return "English"
	case lang.Portuguese:
		return "português"
	}
	return w.Phrase("auto")
}

func switchName(w *lang.Words, on bool) string {
	if on {
		return w.Phrase("on")
	}
	return w.Phrase("off")
}

func clock(seconds float64) string { return ui.ClockText(sim.Ticks(seconds)) }

// Layouts of dates, which Brazilians write with the day first.

func (m *menu) dateLayout() string   { return m.layout(time.DateOnly, "02/01/2006") }
func (m *menu) dayLayout() string    { return m.layout("Jan _2", "02/01") }
func (m *menu) momentLayout() string { return m.dayLayout() + " 15:04" }

func (m *menu) layout(english, portuguese string) string {
	if m.words.Language() == lang.Portuguese {
		return portuguese
	}
	return english
}
