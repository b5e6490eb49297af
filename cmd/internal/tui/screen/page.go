package screen

import "github.com/castaways/castaways/cmd/internal/tui/terminal"

// Page is a Driver with more than a terminal has: a speaker, and controls for a finger or a gamepad.
// Its methods never wait. A terminal is sent nothing of either.
type Page interface {
	Driver
	// Offer is told the top screen's controls after each picture.
	Offer(Controls)
	Play(Sound)
}

// Sound is something that a page knows how to play.
type Sound string

// The sounds.
const (
	Oars     Sound = "oars"
	PickUp   Sound = "pickup"
	Delivery Sound = "delivery"
	Sprint   Sound = "sprint"
	Ram      Sound = "ram"
	Horn     Sound = "horn"
)

// Controls are what a screen needs from somebody who has no keyboard.
type Controls struct {
	Keys     []Keycap `json:"keys,omitempty"`  // the likeliest first
	Steering bool     `json:"steering"`        // a stick sends [terminal.Tilted] events
	Action   Keycap   `json:"action,omitzero"` // for the thumb that does not steer
	Field    Field    `json:"field,omitzero"`  // that is being typed in
}

// Keycap is a key, and what it does.
type Keycap struct {
	Key   terminal.Key `json:"key"`
	Label string       `json:"label"`
}

// Field is a line of text that is asked for.
type Field struct {
	Text        string `json:"text"` // with which it began
	Placeholder string `json:"placeholder"`
	MaxLength   int    `json:"maxLength"`
}

// Controlled is a Screen that names its controls. Any other gets [ArrowControls].
type Controlled interface{ Controls() Controls }

// ArrowControls are enough to work a list or a dialog.
func ArrowControls() Controls {
	return Controls{Keys: []Keycap{
		{Key: terminal.Enter, Label: "Enter"}, {Key: terminal.Escape, Label: "Esc"},
		{Key: terminal.Up, Label: "↑"}, {Key: terminal.Down, Label: "↓"},
		{Key: terminal.Left, Label: "←"}, {Key: terminal.Right, Label: "→"},
	}}
}

// Play has a page play a sound.
func (l *Loop) Play(sound Sound) {
	if page, isPage := l.Driver.(Page); isPage {
		page.Play(sound)
	}
}

func (l *Loop) offerControls() {
	page, isPage := l.Driver.(Page)
	if !isPage {
		return
	}
	if top, isControlled := l.Top().(Controlled); isControlled {
		page.Offer(top.Controls())
	} else {
		page.Offer(ArrowControls())
	}
}
