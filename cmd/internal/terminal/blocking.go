package terminal

import (
	"context"
	"errors"
	"time"

	"github.com/castaways/castaways/render/grid"
)

// ErrInterrupted means Ctrl-C, a signal to end, or a closed window.
var ErrInterrupted = errors.New("interrupted")

// Woken means that the channel given to Next fired.
const Woken Kind = 0

// Terminal is Local for screens that are not yet on the screen loop.
type Terminal struct {
	Abilities
	*Local
	ctx    context.Context
	cancel func()
}

// Run is RunLocal for a Terminal.
func Run(ctx context.Context, use func(*Terminal) error) error {
	return RunLocal(ctx, func(ctx context.Context, local *Local) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		if err := use(&Terminal{local.abilities, local, ctx, cancel}); !errors.Is(err, ErrInterrupted) {
			return err
		}
		return nil
	})
}

// Drive lends the terminal to a screen loop.
func (t *Terminal) Drive(use func(context.Context, *Local) error) error { return use(t.ctx, t.Local) }

// TooSmall reports whether Draw is showing a plea for a larger window.
func (t *Terminal) TooSmall() bool {
	width, height := t.Size()
	return width < MinWidth || height < MinHeight
}

// Draw has paint fill a blank grid of the window's size, and shows it.
func (t *Terminal) Draw(paint func(*grid.Grid)) {
	t.Local.Draw(func(g *grid.Grid) {
		if width, height := g.Size(); width < MinWidth || height < MinHeight {
			g.Write(0, 0, grid.Style{}.Sayf("Needs %dx%d", MinWidth, MinHeight))
			g.Write(0, 1, grid.Style{}.Sayf("This window is %dx%d.", width, height))
			return
		}
		paint(g)
	})
}

// Next waits for an event, or until wake fires. Its only error is ErrInterrupted.
func (t *Terminal) Next(wake <-chan time.Time) (Event, error) {
	for t.ctx.Err() == nil {
		select {
		case <-t.ctx.Done():
		case <-wake:
			return Event{}, nil
		case event := <-t.events:
			if event.Kind != Interrupted {
				return event, nil
			}
			t.cancel()
		}
	}
	return Event{}, ErrInterrupted
}
