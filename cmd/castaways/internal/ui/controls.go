package ui

import (
	"github.com/castaways/castaways/cmd/internal/tui/screen"
)

// Controls returns the choices that have a hint, for a web page to make buttons of.
func (c *Choices) Controls(keys Keys) (controls screen.Controls) {
	for _, choice := range c.shown() {
		keycap := screen.Keycap{Key: choice.Key, Cap: keys.capOf(choice), Label: choice.Label}
		controls.Keys = append(controls.Keys, keycap)
	}
	return controls
}

// Controls also ask for a phone's keyboard.
func (f *LineForm) Controls(keys Keys) screen.Controls {
	controls := f.choices.Controls(keys)
	controls.Field = f.field
	return controls
}
