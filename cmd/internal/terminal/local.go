package terminal

import (
	"context"
	"time"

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
	return Run(ctx, func(t *Terminal) error { return t.Drive(use) })
}

// Drive lends an open terminal to a screen loop.
func (t *Terminal) Drive(use func(context.Context, *Local) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	local := &Local{t, make(chan Event, 256)}
	wake, stopped := make(chan time.Time), make(chan struct{})
	go func() {
		defer t.Guard()
		defer close(stopped)
		defer cancel()
		for event, err := t.Next(wake); err == nil && event.Kind != Woken; event, err = t.Next(wake) {
			select {
			case local.events <- event:
			case <-ctx.Done():
			}
		}
	}()
	defer func() { cancel(); close(wake); <-stopped }()
	return use(ctx, local)
}

// Guard restores the terminal if its goroutine panics, so that the trace can be
// read and the shell used. Defer it in each goroutine that runs beside a screen.
func (l *Local) Guard() {
	if problem := recover(); problem != nil {
		l.terminal.restore()
		panic(problem)
	}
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
