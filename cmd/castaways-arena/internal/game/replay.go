package game

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/castaways/castaways/cmd/internal/film"
)

// Loader opens one of a game's replays, and needs no terminal. It stops when
// ctx ends, and tells progress what share is done.
type Loader[F film.Film] func(ctx context.Context, path string, progress func(share float64)) (F, film.Options, error)

// Open is Load for a caller who shows no progress.
func (g Game) Open(ctx context.Context, path string) (film.Film, film.Options, error) {
	return g.Load(ctx, path, func(float64) {})
}

// LoadFrames returns the Loader that suits most games. A file may have been
// edited, so newFilm must refuse all that its film could not draw.
func LoadFrames[Frame storedFrame, F film.Film](
	name string, options film.Options, newFilm func(film.Replay[Frame]) (F, error),
) Loader[F] {
	return func(ctx context.Context, path string, progress func(float64)) (none F, _ film.Options, _ error) {
		options := options
		recorded, err := film.Load[Frame](ctx, path, name, progress)
		if err != nil {
			return none, options, err
		}
		shown, err := newFilm(recorded)
		if err != nil {
			return none, options, fmt.Errorf("%s: %w", path, err)
		}
		options.Names = recorded.Players
		if recorded.Truncated {
			options.Notice = "This replay is cut short."
		}
		return shown, options, nil
	}
}

// Recorder keeps a match for watching later.
type Recorder interface {
	// Snap adds a frame of the match as it stands.
	Snap() error
	// Note adds a value to the next frame's "notes".
	Note(json.RawMessage)
	// Close puts the replay in its place, and Discard leaves what was there.
	Close() error
	Discard()
}

// RecordFrames returns the Recorder that suits most games: setup goes into
// the header as JSON, and every Snap appends what frame returns.
func RecordFrames[S, F any](path string, header film.Header, setup S, frame func() F) (Recorder, error) {
	var err error
	if header.Setup, err = json.Marshal(setup); err != nil {
		return nil, err
	}
	writer, err := film.Create[F](path, header)
	if err != nil {
		return nil, err
	}
	return frameRecorder[F]{writer, frame}, nil
}

type frameRecorder[F any] struct {
	*film.Recorder[F]
	frame func() F
}

func (r frameRecorder[F]) Snap() error { return r.Append(r.frame()) }

// storedFrame has the compiler check that a game's frames bound what a file can cost to open.
type storedFrame interface {
	film.Limited
	film.Bounded
}
