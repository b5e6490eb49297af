package viewer

import (
	"context"
	"time"

	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/render/grid"
)

// refreshEvery is the least time between two pictures of a playing film.
const refreshEvery = time.Second / 30

// Options say how to present a film.
type Options struct {
	FramesPerSecond float64 // at normal speed; must be positive
	Turns           bool    // count frames, as in a game of turns, rather than time
	Notice          string  // shown throughout, such as that the file is cut short
	Focus           string  // what Tab chooses, such as "tank"; empty if nothing
}

// Watch opens the terminal and plays a film until the user leaves or ctx ends.
func Watch(ctx context.Context, film Film, options Options) error {
	return terminal.Run(ctx, func(t *terminal.Terminal) error { return Play(t, film, options) })
}

// WatchLive is Watch for a film that produce is still making. If the user leaves
// first, produce's context ends; if produce fails, the viewer closes with its
// error. Either way WatchLive returns only after produce has.
func WatchLive(ctx context.Context, film Film, options Options, produce func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	produced := make(chan error, 1)
	err := terminal.Run(ctx, func(t *terminal.Terminal) error {
		go func() {
			defer t.Guard()
			err := produce(ctx)
			if err != nil {
				cancel()
			}
			produced <- err
		}()
		return Play(t, film, options)
	})
	if err != nil {
		return err // there was no terminal, so produce never started
	}
	cancel()
	return <-produced
}

// Play shows a film on an open terminal until the user presses Q or Esc. Its
// only error is terminal.ErrInterrupted.
func Play(t *terminal.Terminal, film Film, options Options) error {
	v := viewer{film: film, Options: options, shot: Shot{Abilities: t.Abilities}}
	v.head = playhead{span: film.Span(), framesPerSecond: options.FramesPerSecond, speed: 1}
	v.head.seek(0)
	refresh := time.NewTicker(refreshEvery)
	defer refresh.Stop()

	shown, stale, before := v.head, true, time.Now()
	for {
		if stale || v.head.frame() != shown.frame() || v.head.span != shown.span {
			shown = v.head
			t.Draw(v.draw)
		}
		var wake <-chan time.Time
		if v.head.moving() {
			wake = refresh.C
		}
		event, err := t.Next(wake)
		if err != nil || event.Kind == terminal.KeyPressed && (event.Key == "q" || event.Key == terminal.Escape) {
			return err
		}
		if event.Kind == terminal.Resumed || t.TooSmall() {
			v.head.paused = true
		}
		now := time.Now()
		v.head.advance(now.Sub(before), film.Span())
		v.press(event.Typed())
		stale, before = event.Kind != terminal.Woken, now
	}
}

type viewer struct {
	Options
	film    Film
	head    playhead
	shot    Shot
	picture grid.Grid
}

func (v *viewer) press(key terminal.Key) {
	if key == terminal.Tab {
		v.shot.Focus++
	}
	v.head.press(key)
}

func (v *viewer) draw(g *grid.Grid) {
	width, height := g.Size()
	height--
	v.drawBar(g, height)
	if v.Notice != "" {
		height--
		v.drawNotice(g, height)
	}
	if v.head.span.End == v.head.span.First {
		g.Print(1, 0, "Nothing to show yet.", grid.Style{})
		return
	}
	v.shot.Frame = v.head.frame()
	v.picture.Reset(width, height)
	v.film.Draw(&v.picture, v.shot)
	for y := range height {
		for x := range width {
			g.Set(x, y, v.picture.At(x, y))
		}
	}
}
