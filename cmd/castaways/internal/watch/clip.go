package watch

import (
	"cmp"
	"context"
	"io"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/ending"
	"github.com/castaways/castaways/cmd/castaways/internal/lang"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/console"
	"github.com/castaways/castaways/cmd/internal/movie"
	"github.com/castaways/castaways/cmd/internal/safefile"
	"github.com/castaways/castaways/cmd/internal/seafilm"
	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/viewer"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay"
)

const (
	gifColumns, gifRows = 120, 31 // the standard sea, cell for cell, and the status row
	trueColors          = 1 << 24
	resultTime          = 3 * time.Second
)

// Clip is a stretch of a recorded round, to be written as a GIF.
type Clip struct {
	From, To sim.Tick
	Every    time.Duration
	Look     render.Options
	Language lang.Language

	// AlwaysResult ends it on the result even if it stops before the round does.
	AlwaysResult bool
	Progress     io.Writer // may be nil
}

// Save writes the GIF, which replaces nothing but another GIF, and that only once it is whole.
func (c Clip) Save(ctx context.Context, round *replay.Replay, path string) error {
	file, err := safefile.Create(path, safefile.Kind{Name: "a GIF", Is: safefile.StartsWith("GIF8")})
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := c.write(ctx, round, file); err != nil {
		return err
	}
	return file.Commit()
}

func (c Clip) write(ctx context.Context, round *replay.Replay, w io.Writer) error {
	words := lang.New(c.Language)
	c.Look.Words = words
	translateNames(round, words)
	film, _ := seafilm.New(round, c.Look)
	end := film.Span().End - 1
	step, last := max(frameAt(c.Every.Seconds()), 1), min(frameAt(c.To.Seconds()), end)
	first := min(frameAt(c.From.Seconds()), last)
	progress := console.NewProgress(cmp.Or(c.Progress, io.Discard), "Frames", (last-first)/step+1)
	defer progress.Close()

	gif, picture := movie.New(w), grid.New(gifColumns, gifRows)
	shot := viewer.Shot{Abilities: terminal.Abilities{Unicode: true, Colors: trueColors}}
	for shot.Frame = first; shot.Frame <= last; shot.Frame += step {
		film.Draw(picture, shot)
		if err := cmp.Or(ctx.Err(), gif.Add(picture, time.Duration(step)*time.Second/seafilm.FramesPerSecond)); err != nil {
			return err
		}
		progress.Add(1)
	}
	finished := ending.Ending{View: new(sim.View), Events: round.Events(), Names: round.Names}
	round.View(round.End(), finished.View)
	if finished.View.Over() && (c.AlwaysResult || c.To >= round.End()) {
		shot.Frame = end
		film.Draw(picture, shot)
		ending.Painter{Theme: ui.NewTheme(c.Look), Words: words}.Celebrate(picture, &finished, nil)
		if err := gif.Add(picture, resultTime); err != nil {
			return err
		}
	}
	return gif.Close()
}

func frameAt(seconds float64) int { return int(seconds*seafilm.FramesPerSecond + 0.5) }
