// Package prefs holds what the settings change: names, keys, the look and the language.
package prefs

import (
	"fmt"

	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/input"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim"
)

// MaxNameLength is the longest name, in Unicode code points. Screens show as
// much of it as fits.
const MaxNameLength = 40

// Rowing is the user's say in the input mode.
type Rowing string

// Holding cannot be forced, as it needs a terminal that reports releases.
const (
	Auto  Rowing = "auto" // hold keys where the terminal allows it
	Latch Rowing = "latch"
)

// Rowings lists the choices, the default first.
func Rowings() []Rowing { return []Rowing{Auto, Latch} }

// Preferences are a user's choices. None of them changes the outcome of a round.
type Preferences struct {
	Names    [sim.MaxBoats]string // empty for the default
	Bindings input.Bindings
	Rowing   Rowing
	Style    render.Style
	Palette  render.Palette
	Effects  bool // shakes and flashes
	Bell     bool
	Language lang.Language
}

// Default returns the preferences of a new user.
func Default() Preferences {
	return Preferences{
		Bindings: input.DefaultBindings(), Rowing: Auto,
		Style: render.Auto, Palette: render.Ocean, Effects: true, Language: lang.Auto,
	}
}

// Bind gives an action a new key, unless the game or another action uses it.
func (p *Preferences) Bind(player sim.Player, action input.Action, key terminal.Key) error {
	if Pauses(key) {
		return fmt.Errorf("%q pauses the game", key)
	}
	return p.Bindings.Bind(player, action, input.Key(key))
}

// Pauses reports whether a key is one of the two that pause, which cannot be rebound.
func Pauses(key terminal.Key) bool { return key == terminal.Escape || key == "p" }

// KeyMode returns the input mode, given whether the terminal reports key releases.
func (p *Preferences) KeyMode(releases bool) input.Rowing {
	if p.Rowing == Auto && releases {
		return input.Hold
	}
	return input.Latch
}

// Look returns how to draw the sea on a terminal.
func (p *Preferences) Look(can tui.Abilities) render.Options {
	look := render.Options{
		Style: p.Style, Palette: p.Palette, Steady: !p.Effects,
		Depth: render.DepthOf(can.Colors), ASCII: !can.Unicode, Cell: can.Cell,
	}
	if can.SlowLink {
		look.Style, look.Steady = render.Text, true // a shake sends the whole sea twice
	}
	return look
}
