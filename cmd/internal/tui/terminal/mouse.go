package terminal

import "image"

const (
	reportMouse   = "\x1b[?1000h\x1b[?1006h" // buttons but no movement, in decimal numbers
	unreportMouse = "\x1b[?1000l\x1b[?1006l"

	// A terminal without the decimal form sends this, and a byte each for the button, the column and the row.
	oldMouseStart = "\x1b[M"
	oldMouseBytes = len(oldMouseStart) + 3
)

// decodeMouse reads the press of a button, at a column and row that count from 1.
func (d *decoder) decodeMouse(button, column, row rune) {
	const modifiers, left, wheelUp, wheelDown = 0b11100, 0, 64, 65
	at := image.Pt(int(column)-1, int(row)-1)
	if at.X < 0 || at.Y < 0 {
		return
	}
	switch button &^ modifiers {
	case left:
		d.emit(Event{Kind: Clicked, At: at})
	case wheelUp:
		d.emit(Event{Kind: Scrolled, Key: Up, At: at})
	case wheelDown:
		d.emit(Event{Kind: Scrolled, Key: Down, At: at})
	}
}
