package ui

import (
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
)

// Keys names keys, and says what they do.
type Keys struct {
	Theme
	Words *lang.Words
	Glow  Glow
}

var arrows = map[input.Key]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

// Label returns what is printed on a key: W, ↑ or Space.
func (k Keys) Label(key input.Key) string {
	if arrow, isArrow := arrows[key]; isArrow && k.Unicode {
		return arrow
	}
	if terminal.Key(key) == terminal.Space {
		return k.Words.Phrase("Space")
	}
	return Capitalised(string(key))
}

// Labels lists a player's keys as people say them: W A S D Space.
func (k Keys) Labels(controls input.Controls) string {
	var labels []string
	for _, action := range []input.Action{input.Ahead, input.Port, input.Astern, input.Starboard, input.Special} {
		if key := controls.Keys[action]; key != "" {
			labels = append(labels, k.Label(key))
		}
	}
	return strings.Join(labels, " ")
}

// Guide says what a player's keys do in a mode: a short line for each thing, with the keys first.
func (k Keys) Guide(player sim.Player, controls input.Controls, mode sim.Mode) []grid.Line {
	does := func(what string, actions ...input.Action) (line grid.Line) {
		for _, action := range actions {
			// Solid caps would run together, so only a key that is down gets one.
			key, style := controls.Keys[action], k.Players[player]
			if k.Glow.Lit(key) {
				style = style.Reversed()
			}
			line = append(line, style.Say(k.Label(key)), k.Plain.Say(" "))
		}
		return append(line, k.Plain.Say(what))
	}
	lines := []grid.Line{does(k.Words.Phrase("course"), input.Ahead, input.Port, input.Astern, input.Starboard)}
	if controls.Steering != input.Compass {
		lines = []grid.Line{
			does(k.Words.Phrase("row"), input.Ahead),
			does(k.Words.Phrase("turn"), input.Port, input.Starboard),
			does(k.Words.Phrase("row back"), input.Astern),
		}
	}
	if what := k.FifthKey(mode); what != "" {
		lines = append(lines, does(what, input.Special))
	}
	return lines
}

// FifthKey says what that key does in a mode, which may be nothing.
func (k Keys) FifthKey(mode sim.Mode) string {
	switch mode.Traits().FifthKey {
	case sim.Sprint:
		return k.Words.Phrase("sprint")
	case sim.Anchor:
		return k.Words.Phrase("anchor")
	}
	return ""
}

// Advice says in a sentence how to use the keys.
func (k Keys) Advice(rowing input.Rowing, steering input.Steering) string {
	switch {
	case steering == input.Compass && rowing == input.Hold:
		return k.Words.Phrase("Hold a key to row that way, two for a diagonal.")
	case steering == input.Compass:
		return k.Words.Phrase("Tap a direction; two for a diagonal; opposites stop.")
	case rowing == input.Hold:
		return k.Words.Phrase("Hold to row. Hold or tap to turn.")
	}
	return k.Words.Phrase("Tap once to keep rowing. Tap, tap, tap to turn.")
}

// Confirms reports whether an event accepts what a screen offers.
func Confirms(event terminal.Event) bool {
	return event.Kind == terminal.KeyPressed && (event.Key == terminal.Enter || event.Key == terminal.Space)
}

const maxGlowing = 128 // more keys than a keyboard has

// Glow knows which keys seem to be down. The zero Glow knows of none.
type Glow struct {
	clock screen.Clock
	until map[input.Key]time.Time
}

// Note lights a key until it is released or, if the terminal will not say when that is, for a while.
func (g *Glow) Note(loop *screen.Loop, event terminal.Event, while time.Duration) {
	if g.until == nil {
		g.clock, g.until = loop, map[input.Key]time.Time{}
	}
	if loop.ReportsReleases() {
		while = time.Hour
	}
	switch key := input.Key(event.Key); {
	case event.Typed() != "":
		if len(g.until) >= maxGlowing {
			g.Clear()
		}
		g.until[key] = loop.Now().Add(while)
	case event.Kind == terminal.KeyReleased:
		delete(g.until, key)
	case event.Kind == terminal.FocusLost, event.Kind == terminal.Resumed:
		g.Clear()
	}
}

// Lit reports whether a key seems to be down.
func (g *Glow) Lit(key input.Key) bool { return len(g.until) > 0 && g.clock.Now().Before(g.until[key]) }

// Clear puts out all keys.
func (g *Glow) Clear() { clear(g.until) }
