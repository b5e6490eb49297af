package room

import (
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

// byTouch reports whether the guest has no keyboard, but a button for each choice.
func (v *Visit) byTouch() bool { return v.loop.Abilities().Touch }

// Controls implements screen.Controlled.
func (v *Visit) Controls() screen.Controls {
	offered := v.choices.Controls()
	if v.display == nil {
		return offered
	}
	controls := v.display.Steering()
	if controls.Keys = offered.Keys; len(offered.Keys) == 0 { // a rower's way out has no hint
		controls.Keys = []screen.Keycap{{Key: terminal.Escape, Label: v.session.Words().Phrase("menu")}}
	}
	return controls
}

// Controls implements screen.Controlled.
func (c *chartList) Controls() screen.Controls {
	words := c.visit.session.Words()
	return screen.Controls{Keys: []screen.Keycap{
		{Key: terminal.Enter, Label: words.Phrase("choose")},
		{Key: terminal.Up, Label: "↑"}, {Key: terminal.Down, Label: "↓"},
		{Key: terminal.Escape, Label: words.Phrase("back")},
	}}
}

// Controls implements screen.Controlled.
func (p *prompt) Controls() screen.Controls { return p.form.Controls() }

// Controls implements screen.Controlled.
func (n *notice) Controls() screen.Controls { return n.choices.Controls() }
