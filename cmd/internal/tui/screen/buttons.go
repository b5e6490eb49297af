package screen

import (
	"image"
	"slices"

	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// Buttons are the places in a picture where a click, or a tap on a phone, stands for a key.
// A screen clears them and adds them again whenever it draws.
type Buttons struct{ all []button }

type button struct {
	area image.Rectangle
	key  terminal.Key
}

// Clear forgets all the buttons.
func (b *Buttons) Clear() { b.all = b.all[:0] }

// Add makes a button of some cells in a row. It lies over those that were added before.
func (b *Buttons) Add(x, y, width int, key terminal.Key) {
	b.all = append(b.all, button{grid.Rect(x, y, width, 1), key})
}

// Press turns a click on a button into a press of its key. It returns any other event as it is.
func (b *Buttons) Press(event terminal.Event) terminal.Event {
	for _, button := range slices.Backward(b.all) {
		if event.Kind == terminal.Clicked && event.At.In(button.area) {
			return terminal.Event{Kind: terminal.KeyPressed, Key: button.key}
		}
	}
	return event
}
