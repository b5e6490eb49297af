package viewer

import (
	"context"
	"errors"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

// WatchLive opens the terminal and plays a film that produce is still making. If
// the user leaves first, produce's context ends; if produce fails, the viewer
// closes with its error. Either way WatchLive returns only after produce has.
func WatchLive(ctx context.Context, shown film.Film, options film.Options, produce func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	produced := make(chan error, 1)
	err := terminal.RunLocal(ctx, func(watching context.Context, local *terminal.Local) error {
		go func() {
			defer local.RestoreOnPanic()
			err := produce(ctx)
			if err != nil {
				cancel()
			}
			produced <- err
		}()
		return screen.New(local, screen.Options{}).Run(watching, New(shown, options))
	})
	if errors.Is(err, terminal.ErrNoTerminal) {
		return err // produce never started
	}
	cancel()
	return <-produced
}
