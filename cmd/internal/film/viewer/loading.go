package viewer

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

const (
	progressEvery = 100 * time.Millisecond
	progressWidth = 40
)

// Loading is a screen that opens a film in the background, shows how far it has
// come, and then gives way to the viewer. Q or Esc leaves it at once.
type Loading struct {
	// Open should stop when ctx ends. It may report a share from 0 to 1, from any goroutine.
	Open func(ctx context.Context, progress func(share float64)) (film.Film, film.Options, error)
	// Failed is told why the film did not open, as the screen closes. If it is
	// nil, the whole loop quits with that error.
	Failed func(error)
	Words  *lang.Words // also for the viewer, unless its film.Options have their own

	window  screen.Driver
	buttons screen.Buttons
	percent atomic.Int32
}

type loaded struct {
	shown   film.Film
	options film.Options
	err     error
}

// Update implements screen.Screen.
func (l *Loading) Update(loop *screen.Loop, message screen.Message) {
	switch message := message.(type) {
	case screen.Opened:
		l.window = loop
		loop.Go(l.load)
		loop.WakeAfter(progressEvery)
	case screen.Tick:
		loop.WakeAfter(progressEvery)
	case terminal.Event:
		if leaves(l.buttons.Press(message)) {
			loop.Pop()
		}
	case loaded:
		l.finish(loop, message)
	}
}

func (l *Loading) load(ctx context.Context) screen.Message {
	shown, options, err := l.Open(ctx, func(share float64) { l.percent.Store(int32(100 * share)) })
	if options.Words == nil {
		options.Words = l.Words
	}
	return loaded{shown, options, err}
}

func (l *Loading) finish(loop *screen.Loop, result loaded) {
	switch {
	case result.err == nil:
		loop.Replace(New(result.shown, result.options))
	case l.Failed == nil:
		loop.Quit(result.err)
	default:
		l.Failed(result.err)
		loop.Pop()
	}
}

// Draw implements screen.Screen.
func (l *Loading) Draw(g *grid.Grid) {
	width, height := g.Size()
	g.Fill(0, 0, width, height, grid.Cell{Glyph: " ", Style: plain})
	g.WriteCentred(width/2, height/2-2, bold.Say(l.Words.Lookup("Opening the replay")))
	if percent := min(int(l.percent.Load()), 100); percent > 0 {
		bar := progressBar(progressWidth*percent/100, progressWidth, l.window.Abilities().Unicode)
		g.WriteCentred(width/2, height/2, plain.Sayf("%s %3d%%", bar, percent))
	}
	hint := grid.Line{bold.Say("Esc "), plain.Say(l.Words.Lookup("cancel"))}
	g.WriteCentred(width/2, height/2+2, hint...)
	l.buttons.Clear()
	l.buttons.Add(width/2-hint.Width()/2, height/2+2, hint.Width(), terminal.Escape)
}
