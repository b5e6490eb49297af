//go:build unix

package viewer_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/film"
	"github.com/castaways/castaways/cmd/internal/film/viewer"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/render/grid"
)

func TestMain(m *testing.M) {
	termtest.Serve(program)
	os.Exit(m.Run())
}

// program shows the numbers up to 1000, in the way that its argument names.
func program() {
	feed := film.NewFeed(600, func(g *grid.Grid, number int, shot film.Shot) {
		width, height := g.Size()
		g.Print(0, 0, fmt.Sprintf("<%d> focus %d on %dx%d", number, shot.Focus, width, height), grid.Style{})
	})
	options := film.Options{FramesPerSecond: 10, Turns: true, Notice: "cut short", Focus: "tank"}
	err := viewer.WatchLive(context.Background(), feed, options, func(ctx context.Context) error {
		for number := range 1001 {
			feed.Add(number)
		}
		switch os.Args[1] {
		case "live":
			<-ctx.Done()
			return errors.New("told to stop")
		case "failing":
			return errors.New("the referee fell over")
		case "panicking":
			panic("the referee fell over")
		}
		return nil
	})
	fmt.Println("result:", err)
}

func TestLeavingStopsTheProducer(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{}, "live")
	s.WaitFor("/1000")
	s.Send(termtest.End)
	s.WaitFor("<1000>", "live")
	s.Send("\x1b")
	s.AssertRestored()
	assert.Contains(t, s.Screen(), "result: told to stop")
}

func TestAProducersTroubleIsShownOnARestoredTerminal(t *testing.T) {
	t.Parallel()
	for _, trouble := range []string{"failing", "panicking"} {
		s := termtest.Start(t, termtest.Options{}, trouble)
		s.AssertRestored()
		assert.Contains(t, s.Output(), "the referee fell over")
	}
}
