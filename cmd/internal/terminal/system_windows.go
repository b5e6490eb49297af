package terminal

import (
	"os"

	"github.com/gdamore/tcell/v2"
)

func openTty() (tcell.Tty, error) { return tcell.NewDevTty() }

// Windows has no job control, so Ctrl-Z only pauses.

func notifyContinued(chan<- os.Signal) {}

func stopJob(<-chan os.Signal) {}
