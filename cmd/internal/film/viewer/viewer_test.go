package viewer_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/viewer"
	"github.com/castaways/castaways/cmd/internal/lang"
	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// numbers is a film of the numbers from 0 to 1000.
type numbers struct{}

func (numbers) Span() film.Span { return film.Span{End: 1001} }

func (numbers) Draw(g *grid.Grid, shot film.Shot) {
	width, height := g.Size()
	g.Print(0, 0, fmt.Sprintf("<%d> focus %d on %dx%d", shot.Frame, shot.Focus, width, height), grid.Style{})
}

func TestKeysMoveThroughAFilm(t *testing.T) {
	options := film.Options{FramesPerSecond: 10, Turns: true, Notice: "cut short", Focus: "tank"}
	u := screentest.Start(t, viewer.New(numbers{}, options))
	u.Wait(2050 * time.Millisecond)
	u.Sees("<20>", "/1000", "playing", "cut short", "on 120x29", "Tab tank")
	assert.Equal(t, 21, u.Draws, "a picture for each frame, and no more")
	for _, step := range []struct {
		keys []terminal.Key
		want string
	}{
		{[]terminal.Key{terminal.Space, terminal.Home}, "<0>"},
		{[]terminal.Key{".", "."}, "<2>"},
		{[]terminal.Key{","}, "<1>"},
		{[]terminal.Key{terminal.Right}, "<51>"},
		{[]terminal.Key{terminal.Left, terminal.Left}, "<0>"},
		{[]terminal.Key{"5", terminal.Tab}, "<500> focus 1"},
	} {
		u.Press(step.keys...)
		u.Wait(time.Second)
		u.Sees(step.want, "paused")
	}
	u.Type("+++++++ ")
	u.Wait(2 * time.Second)
	u.Sees("<1000>", "ended", "32x")
	u.Type(" ")
	u.Sees("<0>", "playing")
	u.Type("q")
	assert.True(t, u.Ended())
}

func TestEachWordOfAPairOfKeysTakesItsOwnClicks(t *testing.T) {
	u := screentest.Start(t, viewer.New(numbers{}, film.Options{FramesPerSecond: 10}))
	u.Can.Unicode = false
	u.Type(" 5")
	u.ClickOn("t/Right")
	u.Sees("<450>")
	u.ClickOn("Right")
	u.Sees("<500>")
}

func TestASmallWindowPauses(t *testing.T) {
	u := screentest.Start(t, viewer.New(numbers{}, film.Options{FramesPerSecond: 10}))
	u.Resize(30, 5)
	u.Wait(time.Minute)
	u.Sees("Needs 60x20")
	u.Resize(60, 20)
	u.Sees("<0>", "paused", "on 60x19", "Q quit")
}

func TestMarksShowOnTheBarAndCanBeJumpedTo(t *testing.T) {
	marks := []film.Mark{{Frame: 300, Label: "Ana rams Bo"}, {Frame: 1000, Glyph: "x", Label: "The end"}}
	u := screentest.Start(t, viewer.New(numbers{}, film.Options{FramesPerSecond: 10, Marks: marks}))
	u.Sees("─◆─", "─x ", "B N moments")
	u.Type("n")
	u.Sees("<280>", "◆ Ana rams Bo")
	u.Type("nn")
	u.Wait(300 * time.Millisecond)
	u.Sees("<98", "━◆━", "x The end")
	u.Type("b")
	u.Sees("<280>")
	u.Type("b")
	u.Sees("<0>")
}

func TestLoadingShowsProgressAndThenTheFilm(t *testing.T) {
	halfway, finish := make(chan struct{}), make(chan struct{})
	u := screentest.Start(t, &viewer.Loading{
		Words: lang.New(lang.Portuguese),
		Open: func(_ context.Context, progress func(float64)) (film.Film, film.Options, error) {
			progress(0.5)
			close(halfway)
			<-finish
			return numbers{}, film.Options{FramesPerSecond: 10}, nil
		},
	})
	<-halfway
	u.Wait(time.Second)
	u.Sees("Abrindo", " 50%", "Esc cancelar")
	close(finish)
	u.WaitFor("<0>", "rodando", "Q sair")
}

func TestLeavingStopsTheLoading(t *testing.T) {
	stopped := make(chan struct{})
	u := screentest.Start(t, &viewer.Loading{
		Open: func(ctx context.Context, _ func(float64)) (film.Film, film.Options, error) {
			<-ctx.Done()
			close(stopped)
			return nil, film.Options{}, ctx.Err()
		},
	})
	u.Press(terminal.Escape)
	<-stopped
	assert.True(t, u.Ended())
	assert.NoError(t, u.Loop.Err())
}

func TestAFilmThatDoesNotOpenEndsTheLoopWithItsError(t *testing.T) {
	damaged := errors.New("damaged")
	u := screentest.Start(t, &viewer.Loading{
		Open: func(context.Context, func(float64)) (film.Film, film.Options, error) {
			return nil, film.Options{}, damaged
		},
	})
	assert.Eventually(t, func() bool { return !u.Loop.Step() }, time.Minute, time.Millisecond)
	assert.Equal(t, damaged, u.Loop.Err())
}
