package game

import (
	"context"
	"fmt"

	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/cmd/internal/viewer"
)

// Opener returns the Title.Open that suits most games. A file may have been
// edited, so newFilm must refuse all that its film could not draw.
func Opener[Frame any, F viewer.Film](
	name string, options viewer.Options, newFilm func(recording.Recording[Frame]) (F, error),
) func(context.Context, string) (viewer.Film, viewer.Options, error) {
	return func(_ context.Context, path string) (viewer.Film, viewer.Options, error) {
		options := options
		recorded, err := recording.Read[Frame](path, name)
		if err != nil {
			return nil, options, err
		}
		film, err := newFilm(recorded)
		if err != nil {
			return nil, options, fmt.Errorf("%s: %w", path, err)
		}
		if recorded.Truncated {
			options.Notice = "This recording is cut short."
		}
		return film, options, nil
	}
}
