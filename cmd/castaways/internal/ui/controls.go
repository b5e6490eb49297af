package ui

import (
	"github.com/castaways/castaways/cmd/internal/tui/screen"
)

// Controls returns the choices that have a hint, for a web page to make buttons of.
func (c *Choices) Controls() (controls screen.Controls) {
	for _, choice := range c.shown() {
		controls.Keys = append(controls.Keys, screen.Keycap{Key: choice.Key, Label: choice.Label})
	}
	return controls
}

// Controls also ask for a phone's keyboard.
func (f *LineForm) Controls() screen.Controls {
	controls := f.choices.Controls()
	controls.Field = f.field
	return controls
}
