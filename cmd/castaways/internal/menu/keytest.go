package menu

import (
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// chordTime is how long a key counts as down on a terminal that cannot say.
// Even there, a key that the keyboard drops never arrives.
const chordTime = 1500 * time.Millisecond

// chord is both players rowing and turning at once.
type chord struct {
	keys   []input.Key // two of each player
	passed bool
}

func chords(bindings input.Bindings) (all []chord) {
	first, second := bindings[sim.Player1], bindings[sim.Player2]
	for _, oars := range []input.Action{input.Ahead, input.Astern} {
		for _, one := range []input.Action{input.Port, input.Starboard} {
			for _, other := range []input.Action{input.Port, input.Starboard} {
				all = append(all, chord{keys: []input.Key{first[oars], first[one], second[oars], second[other]}})
			}
		}
	}
	return all
}

// testKeys shows whether the keyboard can report four keys at once. Many cannot,
// for some sets of four.
func (m *menu) testKeys() error {
	all, lights := chords(m.Prefs.Keys), ui.Lights{}
	for {
		event, err := m.next(func(g *grid.Grid) { m.drawKeyTest(g, all, lights) })
		if err != nil || event.Typed() == terminal.Escape {
			return err
		}
		lights.Note(m.Terminal, event, chordTime)
		for i, c := range all {
			if !c.passed && !slices.ContainsFunc(c.keys, func(key input.Key) bool { return !lights.Lit(key) }) {
				all[i].passed = true
				if !m.ReportsReleases() {
					clear(lights) // or these keys would count toward the next chord
				}
			}
		}
	}
}

func (m *menu) drawKeyTest(g *grid.Grid, all []chord, lights ui.Lights) {
	const firstRow, verdictWidth = 4, 8
	theme := m.Theme()
	panel := theme.Panel(g, ui.Centred(g, terminal.MinWidth, len(all)+firstRow+5), theme.Strong.Say("Key test"))
	panel.Paragraph(1, 2, theme.Plain.Say("Hold down the four keys of a row together, then let go. A key that does not light up is being dropped."))
	summary := theme.Good.Say("This keyboard drops none of them.")
	for row, c := range all {
		verdict := theme.Good.Say(pad("works", verdictWidth))
		if !c.passed {
			verdict = theme.Faint.Say(pad("to try", verdictWidth))
			summary = theme.Faint.Say("If a row never works, bind other keys.")
		}
		line := []ui.Span{verdict}
		for i, key := range c.keys {
			keycap := theme.Keycap(sim.Player(i/2), key, lights)
			keycap.Style.Reverse = lights.Lit(key) // rows of solid caps would run together
			line = append(line, theme.Plain.Say(" "), keycap)
		}
		panel.Line(verdictWidth, firstRow+row, line...)
	}
	panel.Centre(panel.Height-2, summary)
	panel.Hints(ui.Hint{Key: "Esc", Action: "back"})
}
