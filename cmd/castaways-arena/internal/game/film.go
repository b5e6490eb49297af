package game

import (
	"cmp"
	"context"
	"fmt"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/viewer"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
)

// Loader opens one of a game's recordings, and needs no terminal. It stops when
// ctx ends, and tells progress what share is done.
type Loader func(ctx context.Context, path string, progress func(share float64)) (film.Film, film.Options, error)

// Open is Load for a caller who shows no progress.
func (t Title) Open(ctx context.Context, path string) (film.Film, film.Options, error) {
	return t.Load(ctx, path, func(float64) {})
}

// Watch shows one of the game's recordings in the terminal.
func (t Title) Watch(ctx context.Context, path string) error {
	if err := terminal.Check(); err != nil {
		_, _, damage := t.Open(ctx, path) // which a terminal would not mend, so it is told first
		return cmp.Or(damage, err)
	}
	return screen.RunLocal(ctx, &viewer.Loading{
		Open: func(ctx context.Context, progress func(float64)) (film.Film, film.Options, error) {
			return t.Load(ctx, path, progress)
		},
	})
}

// LoadFrames returns the Loader that suits most games. A file may have been
// edited, so newFilm must refuse all that its film could not draw.
func LoadFrames[Frame any, F film.Film](
	name string, options film.Options, newFilm func(film.Replay[Frame]) (F, error),
) Loader {
	return func(ctx context.Context, path string, progress func(float64)) (film.Film, film.Options, error) {
		options := options
		recorded, err := film.Load[Frame](ctx, path, name, progress)
		if err != nil {
			return nil, options, err
		}
		shown, err := newFilm(recorded)
		if err != nil {
			return nil, options, fmt.Errorf("%s: %w", path, err)
		}
		if recorded.Truncated {
			options.Notice = "This recording is cut short."
		}
		return shown, options, nil
	}
}
