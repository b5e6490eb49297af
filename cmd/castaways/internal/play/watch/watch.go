// Package watch shows a recorded round, on a screen or as a GIF.
package watch

import (
	"cmp"
	"context"

	"github.com/castaways/castaways/cmd/castaways/internal/profile"
	"github.com/castaways/castaways/cmd/castaways/internal/ui"
	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/viewer"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/sea/replays"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/render"
	"github.com/castaways/castaways/sim/replay"
)

// Screen opens a recording, with progress, and plays it. Of the look, only the style and the palette count,
// and only if they are set. If failed is nil, a file that does not open ends the loop with the reason.
func Screen(s *profile.Session, path string, look render.Options, failed func(error)) screen.Screen {
	own := s.Look(tui.Abilities{})
	own.Style, own.Palette = cmp.Or(look.Style, own.Style), cmp.Or(look.Palette, own.Palette)
	words := lang.New(s.Words().Language()) // the film is opened in another goroutine
	own.Words = words
	open := func(ctx context.Context, progress func(float64)) (film.Film, film.Options, error) {
		round, err := replays.Open(ctx, path, progress)
		if err != nil {
			return nil, film.Options{}, err
		}
		translateNames(round, words)
		shown, options := replays.NewFilm(round, own)
		return shown, options, nil
	}
	return &viewer.Loading{Open: open, Failed: failed, Words: s.Words()}
}

// translateNames translates the names that the game gives, which are stored in English.
func translateNames(round *replay.Replay, words *lang.Words) {
	for boat, name := range round.Names {
		round.Names[boat] = ui.ShownName(words, name)
	}
}
