// Package terminal shows grids, reports keys with their releases where it can,
// and leaves a terminal as it found it, however the program ends.
//
// There are two drivers for the screen loop. [Local] is the process's own
// terminal, through tcell, and alone knows of signals and job control. [Stream]
// is a terminal at the far end of any link. Each is made of a keyboard, which
// turns bytes into events, and a picture, which turns grids into changed cells.
package terminal

import "errors"

// ErrNoTerminal means that there is nothing to draw on.
var ErrNoTerminal = errors.New("no terminal that can draw")

// The smallest window in which anything is played or watched.
const (
	MinWidth  = 60
	MinHeight = 20
)
