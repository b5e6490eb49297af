package play

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/castaways/castaways/cmd/castaways/internal/match"
	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/export"
	"github.com/castaways/castaways/cmd/internal/film/viewer"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/render/grid"
	"github.com/castaways/castaways/sim"
	"github.com/castaways/castaways/sim/replay"
)

// Watch opens a replay, with progress, and plays it. Of the look, only the style and the palette count,
// and only if they are set. If failed is nil, a file that does not open ends the loop with the reason.
func Watch(s *profile.Session, path string, look render.Options, failed func(error)) screen.Screen {
	own := s.Look(tui.Abilities{})
	own.Style, own.Palette = cmp.Or(look.Style, own.Style), cmp.Or(look.Palette, own.Palette)
	words := lang.New(s.Words().Language()) // the film is opened in another goroutine
	open := func(ctx context.Context, progress func(float64)) (film.Film, film.Options, error) {
		recorded, err := replays.Open(ctx, path, progress)
		if err != nil {
			return nil, film.Options{}, err
		}
		translateNames(recorded, words)
		shown, options := replays.NewFilm(recorded, own, words)
		return shown, options, nil
	}
	return &viewer.Loading{Open: open, Failed: failed, Words: s.Words()}
}

// translateNames translates the names that the game gives, which are stored in English.
func translateNames(recorded *replay.Replay, words *lang.Words) {
	for boat, name := range recorded.Names {
		recorded.Names[boat] = ui.ShownName(words, name)
	}
}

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
func (c Clip) Save(ctx context.Context, recorded *replay.Replay, path string) error {
	words := lang.New(c.Language)
	c.Look.Words = words
	translateNames(recorded, words)
	clip := export.Whole(replays.NewFilm(recorded, c.Look, words))
	names := clip.Options.Names // shared with the film, so that the result names the players as it does
	clip.From, clip.To, clip.Every = gameTime(c.From), gameTime(c.To), c.Every
	clip.Progress = c.Progress
	clip.Title = strings.TrimSuffix("Castaways: "+strings.Join(names, " × "), ": ")

	finished := Ending{Outcome: match.Outcome{View: new(sim.View), Events: recorded.Events(), Names: names}}
	recorded.View(recorded.End(), finished.View)
	if finished.View.Over() && (c.AlwaysResult || c.To >= recorded.End()) {
		paint := painter{ui.Keys{Theme: ui.NewTheme(c.Look), Words: words}}
		clip.Ending = func(picture *grid.Grid, shot film.Shot) {
			picture.Reset(picture.Size())
			c.Look.Cell = shot.Cell
			new(render.Renderer).DrawSea(picture, finished.backdrop(), c.Look)
			paint.celebrate(picture, &finished, ui.NewChoices(func() []ui.Choice { return nil }))
		}
	}
	return clip.Save(ctx, path)
}

func gameTime(tick sim.Tick) time.Duration {
	return time.Duration(tick) * time.Second / sim.TicksPerSecond
}
