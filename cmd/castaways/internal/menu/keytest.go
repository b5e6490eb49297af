package menu

import (
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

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

func (k *keyTest) handle(event terminal.Event) {
	if event.Typed() == terminal.Escape {
		k.loop.Pop()
		return
	}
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

func (k *keyTest) draw(g *grid.Grid) {
	const firstRow, verdictWidth = 3, 10
	w, theme := k.words, k.theme
	box := grid.Centred(g.Bounds(), terminal.MinWidth, terminal.MinHeight)
	panel := theme.Panel(g, box, theme.Strong.Say(w.Phrase("Key test")))
	panel.Paragraph(0, theme.Plain.Say(
		w.Phrase("Hold the four keys of a row together, then let go. A key that does not light up is being dropped.")))

	summary := theme.Good.Say(w.Phrase("This keyboard drops none of them."))
	for row, c := range k.chords {
		verdict := theme.Good.Say(w.Phrase("works"))
		if !c.passed {
			verdict = theme.Faint.Say(w.Phrase("to try"))
			summary = theme.Faint.Say(w.Phrase("If a row never works, choose other keys."))
		}
		var caps grid.Line
		for i, key := range c.keys {
			caps = append(caps, k.keycap(sim.Player(i/2), key)...)
		}
		panel.Line(verdictWidth, firstRow+row, verdict)
		panel.Line(2*verdictWidth, firstRow+row, caps...)
	}
	panel.Centre(firstRow+len(k.chords)+1, summary)

	// Every key lights up here, so that three or four people can try sets of their own.
	for seat, controls := range k.session.Prefs.Bindings {
		player, row := sim.Player(seat), panel.Height-sim.MaxBoats+seat
		var caps grid.Line
		for _, key := range controls.Keys {
			caps = append(caps, k.keycap(player, key)...)
		}
		panel.Line(0, row, theme.Name(player, k.session.PlayerName(player), 2*verdictWidth-1))
		panel.Line(2*verdictWidth, row, caps...)
	}
	panel.Hints(k.backHint())
}

// keycap returns a key in its player's colour, or solid white while it is down.
func (k *keyTest) keycap(player sim.Player, key input.Key) grid.Line {
	label := k.keys().Label(key)
	if k.glow.Lit(key) {
		return grid.Line{k.theme.Strong.Reversed().Say("*" + label + "*"), k.theme.Plain.Say(" ")}
	}
	return grid.Line{k.theme.Players[player].Say(" " + label + " "), k.theme.Plain.Say(" ")}
}
