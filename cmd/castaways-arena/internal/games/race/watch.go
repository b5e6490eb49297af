package race

import (
	"context"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/games/race/picture"
	"github.com/castaways/castaways/cmd/internal/viewer"
)

// turnsPerSecond is the pace of a replay: each car moves every other turn.
const turnsPerSecond = 4

func watch(ctx context.Context, path string) error {
	options := viewer.Options{FramesPerSecond: turnsPerSecond, Turns: true}
	return viewer.WatchRecording(ctx, path, name, options, picture.NewFilm)
}
