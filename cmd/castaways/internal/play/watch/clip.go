package watch

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/play/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay"
)

// Clip is a stretch of a recorded round, to be written as a GIF or a web page.
type Clip struct {
	From, To sim.Tick
	Every    time.Duration // zero for what suits the format
	Look     render.Options
	Language lang.Language

	// AlwaysResult ends it on the result even if it stops before the round does.
	AlwaysResult bool
	Progress     io.Writer // may be nil
}

// Save writes the clip in the format that the path names.
func (c Clip) Save(ctx context.Context, round *replay.Replay, path string) error {
	words := lang.New(c.Language)
	c.Look.Words = words
	translateNames(round, words)
	clip := export.Whole(replays.NewFilm(round, c.Look))
	clip.From, clip.To, clip.Every = gameTime(c.From), gameTime(c.To), c.Every
	clip.Options.Words, clip.Progress = words, c.Progress
	clip.Title = strings.TrimSuffix("Castaways: "+strings.Join(round.Names, " × "), ": ")

	finished := ending.Ending{View: new(sim.View), Events: round.Events(), Names: round.Names}
	round.View(round.End(), finished.View)
	if finished.View.Over() && (c.AlwaysResult || c.To >= round.End()) {
		painter := ending.Painter{Theme: ui.NewTheme(c.Look), Words: words}
		clip.Ending = func(picture *grid.Grid) {
			render.DrawSea(picture, finished.Sea(), c.Look)
			painter.Celebrate(picture, &finished, nil)
		}
	}
	return clip.Save(ctx, path)
}

func gameTime(tick sim.Tick) time.Duration {
	return time.Duration(tick) * time.Second / sim.TicksPerSecond
}
