// Package viewer plays any game's recorded or live frames, with pause, single
// steps, seeking and a choice of speed.
package viewer

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// refreshEvery is the least time between two pictures of a playing film.
const refreshEvery = time.Second / 30

// New returns a screen that plays a film until the user presses Q or Esc.
func New(shown film.Film, options film.Options) screen.Screen {
	v := &viewer{Options: options, shown: shown}
	if options.HasNotes {
		v.shot.Notes = film.BriefNotes
	}
	return v
}

type viewer struct {
	film.Options
	shown   film.Film
	window  screen.Driver
	head    playhead
	movedAt time.Time
	shot    film.Shot
	picture grid.Grid
	buttons screen.Buttons
	track   image.Rectangle // of the bar, on which a click seeks
}

func (v *viewer) Update(loop *screen.Loop, message screen.Message) {
	if _, opened := message.(screen.Opened); opened {
		v.window, v.movedAt = loop, loop.Now()
		v.head = playhead{span: v.shown.Span(), framesPerSecond: v.FramesPerSecond, speed: 1}
		v.head.seek(0)
	}
	event, _ := message.(terminal.Event)
	event = v.buttons.Press(event)
	if event.Kind == terminal.Resumed || loop.TooSmall() {
		v.head.paused = true
	}
	before := v.head
	v.head.advance(loop.Now().Sub(v.movedAt), v.shown.Span())
	v.movedAt = loop.Now()

	if leaves(event) {
		loop.Pop()
	}
	v.press(event.Typed())
	if event.Kind == terminal.Clicked && event.At.In(v.track) {
		first, share := v.head.span.First, float64(event.At.X-v.track.Min.X)/float64(max(v.track.Dx()-1, 1))
		v.head.seek(float64(first) + share*float64(v.head.last()-first))
	}
	if v.head.moving() {
		loop.WakeAfter(refreshEvery)
	}
	if _, ticked := message.(screen.Tick); ticked && v.head.frame() == before.frame() && v.head.span == before.span {
		loop.SkipDraw()
	}
}

func leaves(event terminal.Event) bool {
	return event.Kind == terminal.KeyPressed && (event.Key == "q" || event.Key == terminal.Escape)
}

func (v *viewer) press(key terminal.Key) {
	switch key {
	case terminal.Tab:
		v.shot.Focus++
	case "d":
		if v.HasNotes {
			v.shot.Notes = (v.shot.Notes + 1) % (film.LongNotes + 1)
		}
	case "n", terminal.PageDown:
		v.seekNextMark()
	case "b", terminal.PageUp:
		v.seekPreviousMark()
	default:
		v.head.press(key)
	}
}

func (v *viewer) Draw(g *grid.Grid) {
	v.shot.Abilities = v.window.Abilities()
	width, height := g.Size()
	height--
	v.drawBar(g, height)
	if v.Notice != "" {
		height--
		v.drawNotice(g, height)
	}
	if v.head.span.End == v.head.span.First {
		g.Print(1, 0, v.Words.Lookup("Nothing to show yet."), grid.Style{})
		return
	}
	v.shot.Frame = v.head.frame()
	v.picture.Reset(width, height)
	v.shown.Draw(&v.picture, v.shot)
	g.Paste(0, 0, &v.picture)
}

// WatchLive opens the terminal and plays a film that produce is still making. If
// the user leaves first, produce's context ends; if produce fails, the viewer
// closes with its error. Either way WatchLive returns only after produce has.
func WatchLive(ctx context.Context, shown film.Film, options film.Options, produce func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	produced := make(chan error, 1)
	err := terminal.RunLocal(ctx, func(watching context.Context, local *terminal.Local) error {
		go func() {
			defer local.RestoreOnPanic()
			err := produce(ctx)
			if err != nil {
				cancel()
			}
			produced <- err
		}()
		return screen.New(local, screen.Options{}).Run(watching, New(shown, options))
	})
	if errors.Is(err, terminal.ErrNoTerminal) {
		return err // produce never started
	}
	cancel()
	return <-produced
}
