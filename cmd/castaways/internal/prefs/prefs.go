// Package prefs holds what the menu's settings change: names, keys and the look.
package prefs

import (
	"fmt"

	"github.com/castaways/castaways/cmd/castaways/internal/lang"
	"github.com/castaways/castaways/cmd/internal/terminal"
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
	Names   [4]string // empty for the default
	Keys    input.Bindings
	Layout  input.Layout
	Rowing  Rowing
	Style   render.Style
	Palette render.Palette

	Effects  bool // shakes and flashes
	Bell     bool
	Language lang.Language
}

// Default returns the preferences of a new user.
func Default() Preferences {
	return Preferences{Keys: input.DefaultBindings(), Rowing: Auto, Style: render.Auto, Palette: render.Ocean,
		Layout: input.DefaultLayout(), Effects: true, Language: lang.Auto}
}

// Name returns what to call the person in a seat.
func (p *Preferences) Name(player sim.Player) string {
	if p.Names[player] == "" {
		return fmt.Sprintf("Player %d", player.Number())
	}
	return p.Names[player]
}

// Bind gives an action a new key, unless the game or another action uses it.
func (p *Preferences) Bind(player sim.Player, action input.Action, key terminal.Key) error {
	if Pauses(key) {
		return fmt.Errorf("%q pauses the game", key)
	}
	return p.Keys.Bind(player, action, input.Key(key))
}

// Pauses reports whether a key is one of the two that pause, which cannot be rebound.
func Pauses(key terminal.Key) bool { return key == terminal.Escape || key == "p" }

// QuitKey returns the key that leaves a paused round. It is Q, unless that
// steers: one player's pause must not turn the other's next tap into the end.
func (p *Preferences) QuitKey() terminal.Key {
	for _, letter := range "qxnmkjhg" { // as many as can be bound
		if _, _, bound := p.Keys.Find(input.Key(letter)); !bound {
			return terminal.Key(letter)
		}
	}
	return "y"
}

// Mode returns the input mode on a terminal.
func (p *Preferences) Mode(t *terminal.Terminal) input.Mode {
	if p.Rowing == Auto && t.ReportsReleases() {
		return input.Hold
	}
	return input.Latch
}

// KeyMode returns the input mode, given whether the terminal reports key releases.
func (p *Preferences) KeyMode(releases bool) input.Mode {
	if p.Rowing == Auto && releases {
		return input.Hold
	}
	return input.Latch
}

// Look returns how to draw the sea on a terminal.
func (p *Preferences) Look(can terminal.Abilities) render.Options {
	return render.Options{Style: p.Style, Palette: p.Palette, Depth: render.DepthOf(can.Colors), ASCII: !can.Unicode}
}
