//go:build unix

package terminal_test

import (
	"context"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/terminal"
	"github.com/castaways/castaways/cmd/internal/terminal/termtest"
	"github.com/castaways/castaways/render/grid"
)

func TestMain(m *testing.M) {
	termtest.Serve(func() { _ = terminal.Run(context.Background(), panicOnKey) })
	os.Exit(m.Run())
}

func panicOnKey(t *terminal.Terminal) error {
	for status := "ready"; ; {
		t.Draw(func(g *grid.Grid) { g.Print(0, 0, status, grid.Style{}) })
		event, err := t.Next(nil)
		if err != nil {
			return err
		}
		switch event.Typed() {
		case "m":
			panic("man overboard")
		case terminal.Up:
			t.BreakDecoder()
			status = "ready, but broken"
		case "g":
			go func() {
				defer t.Guard()
				panic("man overboard")
			}()
		}
	}
}

func TestAPanicIsShownOnARestoredTerminal(t *testing.T) {
	for _, key := range []string{"m", "g"} {
		s := termtest.Start(t, termtest.Options{Height: 100, Releases: true})
		s.WaitFor("ready")
		s.Send(key)
		s.AssertRestored()
		assert.Equal(t, 2, s.Wait())
		assert.Contains(t, s.Screen(), "panic: man overboard")
	}
}

func TestSoIsAPanicWhileKeysAreDecoded(t *testing.T) {
	s := termtest.Start(t, termtest.Options{Height: 100, Releases: true})
	s.WaitFor("ready")
	s.Send(termtest.Up)
	s.WaitFor("broken")
	s.Send("x")
	s.AssertRestored()
	assert.Equal(t, 2, s.Wait())
	assert.Contains(t, s.Screen(), "panic: man overboard")
}
