package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// KeyName returns what is printed on a key: W, ↑ or Space.
func (t Theme) KeyName(key input.Key) string {
	arrows := map[terminal.Key]string{terminal.Up: "↑", terminal.Down: "↓", terminal.Left: "←", terminal.Right: "→"}
	if arrow, ok := arrows[terminal.Key(key)]; ok && t.Unicode {
		return arrow
	}
	name := []rune(key)
	return strings.ToUpper(string(name[:1])) + string(name[1:])
}

// Lights knows which keys to light up. A nil Lights lights none.
type Lights map[input.Key]time.Time

// Note lights a key until it is released or, if the terminal will not say when
// that is, for the time of a glow.
func (l Lights) Note(t *terminal.Terminal, event terminal.Event, glow time.Duration) {
	if t.ReportsReleases() {
		glow = time.Hour
	}
	switch key := input.Key(event.Key); event.Kind {
	case terminal.KeyPressed, terminal.KeyRepeated:
		l[key] = time.Now().Add(glow)
	case terminal.KeyReleased:
		delete(l, key)
	case terminal.FocusLost, terminal.Resumed:
		clear(l)
	}
}

// Lit reports whether a key seems to be down.
func (l Lights) Lit(key input.Key) bool { return time.Now().Before(l[key]) }

// Keycap returns a key in its player's colour, or in white while it is lit.
func (t Theme) Keycap(player sim.Player, key input.Key, lights Lights) Span {
	if lights.Lit(key) {
		return t.Strong.Reversed().Say("*" + t.KeyName(key) + "*")
	}
	return t.Players[player].Reversed().Say(" " + t.KeyName(key) + " ")
}

// The size of a KeyGuide.
const (
	KeyGuideWidth  = 20
	KeyGuideHeight = 3
)

// KeyGuide says what a player's four keys do, laid out as they are under the hand.
func (p Panel) KeyGuide(column, row int, player sim.Player, bindings input.Bindings, lights Lights) {
	keycap := func(action input.Action) Span { return p.Keycap(player, bindings[player][action], lights) }
	side, middle := p.Plain.Say("   "), p.Plain.Say("   ")
	if slices.ContainsFunc(bindings[player][:], func(key input.Key) bool { return grid.Width(p.KeyName(key)) > 1 }) {
		side.Text, middle.Text = "", " " // long names need the room
	}
	p.Line(column, row, side, keycap(input.Ahead), side, p.Plain.Say(" row ahead"))
	p.Line(column, row+1, keycap(input.Port), middle, keycap(input.Starboard), p.Plain.Say(" turn"))
	p.Line(column, row+2, side, keycap(input.Astern), side, p.Plain.Say(" stop, back"))
}

// Advice says in a sentence how keys work in a mode.
func Advice(mode input.Mode) string {
	if mode == input.Hold {
		return "Hold to row. Hold or tap to turn."
	}
	return "Tap once to keep rowing. Tap, tap, tap to turn."
}
