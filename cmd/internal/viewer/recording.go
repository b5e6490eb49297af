package viewer

import (
	"context"
	"fmt"

	"github.com/castaways/castaways/cmd/internal/recording"
)

// WatchRecording is Watch for a game's recording, as far as it goes. A file may
// have been edited, so newFilm must refuse all that its film could not draw.
func WatchRecording[Frame any, F Film](
	ctx context.Context, path, game string, options Options, newFilm func(recording.Recording[Frame]) (F, error),
) error {
	recorded, err := recording.Read[Frame](path, game)
	if err != nil {
		return err
	}
	film, err := newFilm(recorded)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if recorded.Truncated {
		options.Notice = "This recording is cut short."
	}
	return Watch(ctx, film, options)
}
