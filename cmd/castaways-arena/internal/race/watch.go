package race

import (
	"context"
	"fmt"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/race/picture"
	"github.com/castaways/castaways/cmd/internal/recording"
	"github.com/castaways/castaways/cmd/internal/viewer"
)

// turnsPerSecond is the pace of a replay: each car moves every other turn.
const turnsPerSecond = 4

func watch(ctx context.Context, path string) error {
	recorded, err := recording.Read[picture.Frame](path, name)
	if err != nil {
		return err
	}
	film, err := picture.NewFilm(recorded)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	options := viewer.Options{FramesPerSecond: turnsPerSecond, Turns: true}
	if recorded.Truncated {
		options.Notice = "This recording is cut short."
	}
	return viewer.Watch(ctx, film, options)
}
