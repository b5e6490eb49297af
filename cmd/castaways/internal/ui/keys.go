package ui

import (
	"strings"

	"github.com/castaways/castaways/cmd/internal/lang"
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

// Label returns what is printed on a key: W, ↑ or Space.
func (k Keys) Label(key input.Key) string {
	arrows := map[input.Key]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}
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
	switch {
	case mode.Traits().FifthKey == sim.Sprint:
		lines = append(lines, does(k.Words.Phrase("sprint"), input.Special))
	case mode == sim.Survival:
		lines = append(lines, does(k.Words.Phrase("anchor"), input.Special))
	}
	return lines
}

// Advice says in a sentence how to use the keys.
func (k Keys) Advice(mode input.Rowing, steering input.Steering) string {
	switch {
	case steering == input.Compass && mode == input.Hold:
		return k.Words.Phrase("Hold a key to row that way, two for a diagonal.")
	case steering == input.Compass:
		return k.Words.Phrase("Tap a direction; two for a diagonal; opposites stop.")
	case mode == input.Hold:
		return k.Words.Phrase("Hold to row. Hold or tap to turn.")
	}
	return k.Words.Phrase("Tap once to keep rowing. Tap, tap, tap to turn.")
}

// Leaves reports whether an event asks to close a screen. A repeat does not, or
// one long press would close them all.
func Leaves(event terminal.Event) bool {
	return event.Kind == terminal.KeyPressed && (event.Key == terminal.Escape || event.Key == "q")
}

// Confirms reports whether an event accepts what a screen offers.
func Confirms(event terminal.Event) bool {
	return event.Kind == terminal.KeyPressed && (event.Key == terminal.Enter || event.Key == terminal.Space)
}
