package terminal

import (
	"context"

	"github.com/castaways/castaways/render/grid"
)

// Local is the process's own terminal, as a screen loop's driver.
type Local struct {
	terminal *Terminal
	events   chan Event
}

// RunLocal opens the terminal, calls use, and restores the terminal even if use
// panics. The context ends on Ctrl-C, a signal to end, or a closed window.
func RunLocal(ctx context.Context, use func(context.Context, *Local) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return Run(ctx, func(t *Terminal) error {
		local := &Local{t, make(chan Event, 256)}
		stopped := make(chan struct{})
		go func() {
			defer t.Guard()
			defer close(stopped)
			defer cancel()
			for event, err := t.Next(nil); err == nil; event, err = t.Next(nil) {
				select {
				case local.events <- event:
				case <-ctx.Done():
				}
			}
		}()
		defer func() { cancel(); <-stopped }()
		return use(ctx, local)
	})
}

// Size returns the window's columns and rows.
func (l *Local) Size() (width, height int) {
	size, _ := l.terminal.keyboard.WindowSize()
	return size.Width, size.Height
}

// Abilities says what the terminal can show.
func (l *Local) Abilities() Abilities { return l.terminal.Abilities }

// ReportsReleases says whether KeyRepeated and KeyReleased events will come.
func (l *Local) ReportsReleases() bool { return l.terminal.ReportsReleases() }

// Events is what the user does.
func (l *Local) Events() <-chan Event { return l.events }

// Draw has paint fill a blank grid of the window's size, and shows it.
func (l *Local) Draw(paint func(*grid.Grid)) {
	frame := l.terminal.painter.blank(l.Size())
	paint(frame)
	l.terminal.painter.submit(frame)
}

// Bell rings the terminal's bell.
func (l *Local) Bell() { _ = l.terminal.screen.Beep() }
