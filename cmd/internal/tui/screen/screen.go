// Package screen is the one loop that every program's screens run in.
//
// A [Screen] is a value that is told what happens and asked for its picture.
// The [Loop] keeps a stack of them, and joins them to a [Driver] and a [Clock].
// Neither has to be real: package screentest has a fake of each.
package screen

import (
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// Screen is one thing to look at, such as a menu or a round. Its methods are
// called from the loop's goroutine alone, and must not wait for anything.
type Screen interface {
	// Update is told each message. A picture is drawn after it, unless it calls [Loop.SkipDraw].
	Update(loop *Loop, message Message)
	// Draw paints a blank grid of the window's size.
	Draw(g *grid.Grid)
}

// Overlay is a Screen that is drawn over the picture of the one beneath it,
// which goes on getting its ticks.
type Overlay interface {
	Screen
	IsOverlay()
}

// Message is one of the types below, a [terminal.Event], or whatever was given
// to [Loop.Post] or returned to [Loop.Go]. Only the top screen gets events.
type Message any

type (
	// Opened is the first message of every screen.
	Opened struct{}
	// Uncovered says that the screen is on top again.
	Uncovered struct{}
	// Tick says that the time given to [Loop.WakeAt] has come.
	Tick struct{}
	// Closed is the last message of every screen, however the loop ends.
	Closed struct{}
)

// Driver is one person's window and keyboard.
type Driver interface {
	// Size returns the window's columns and rows. This and the next two
	// answers change only with an event of kind [terminal.Changed].
	Size() (width, height int)
	Abilities() tui.Abilities
	// ReportsReleases says whether repeats and releases of keys will come.
	ReportsReleases() bool
	Events() <-chan terminal.Event
	// Draw has paint fill a blank grid, and shows it. It never waits for the window.
	Draw(paint func(*grid.Grid))
	Bell()
	// Copy puts a text on the clipboard, if the terminal allows.
	Copy(text string)
	// ReportMouse is for the loop. A screen calls [Loop.AllowSelection].
	ReportMouse(on bool)
}
