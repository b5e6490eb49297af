package room

import (
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

// Controls implements screen.Controlled.
func (v *Visit) Controls() screen.Controls {
	offered := v.choices.Controls(v.keys())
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
func (p *prompt) Controls() screen.Controls { return p.form.Controls(p.visit.keys()) }

// Controls implements screen.Controlled.
func (n *notice) Controls() screen.Controls { return n.choices.Controls(n.visit.keys()) }
