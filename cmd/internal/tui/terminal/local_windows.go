package terminal

import (
	"context"

	"github.com/gdamore/tcell/v2"
)

func openTty() (tcell.Tty, error) { return tcell.NewDevTty() }

// listenForJobControl returns a task for which Ctrl-Z only pauses, as Windows has no job control.
func (l *Local) listenForJobControl() func(context.Context) {
	return func(ctx context.Context) {
		for {
			select {
			case <-l.stopAsked:
				l.post(Event{Kind: Resumed})
			case <-ctx.Done():
				return
			}
		}
	}
}
