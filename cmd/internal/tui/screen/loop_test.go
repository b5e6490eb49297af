package screen_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/testkit/screentest"
	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// diary notes what its pages are told.
type diary struct{ entries []string }

// read returns the entries since it was last called.
func (d *diary) read() string {
	defer func() { d.entries = nil }()
	return strings.Join(d.entries, " ")
}

// page is a screen that shows its name, and obeys an order that is posted to it.
type page struct {
	name  string
	diary *diary
}

type order struct {
	to string
	do func(*screen.Loop)
}

type overlay struct{ page }

func (overlay) IsOverlay() {}

func (p page) Draw(g *grid.Grid) { g.Print(int(p.name[0]-'a'), 0, p.name, grid.Style{}) }

func (p page) Update(loop *screen.Loop, message screen.Message) {
	entry := strings.TrimPrefix(fmt.Sprintf("%T", message), "screen.")
	switch message := message.(type) {
	case order:
		if message.to == p.name {
			message.do(loop)
		}
		return
	case terminal.Event:
		entry = string(message.Key)
	}
	p.diary.entries = append(p.diary.entries, p.name+":"+entry)
}

func tell(u *screentest.User, name string, do func(*screen.Loop)) {
	u.Loop.Post(order{name, do})
	u.Loop.Step()
}

func TestScreensComeAndGoOnAStack(t *testing.T) {
	d := new(diary)
	u := screentest.Start(t, page{"a", d})
	tell(u, "a", func(l *screen.Loop) { l.Push(page{"b", d}) })
	u.Press("x")
	u.Sees(" b ")
	tell(u, "b", func(l *screen.Loop) { l.Replace(page{"c", d}) })
	assert.Equal(t, "a:Opened b:Opened b:x b:Closed c:Opened", d.read())

	tell(u, "c", func(l *screen.Loop) { l.Push(page{"d", d}) })
	tell(u, "c", (*screen.Loop).Pop)
	assert.Equal(t, "d:Opened d:Closed c:Closed a:Uncovered", d.read())

	tell(u, "a", func(l *screen.Loop) { l.Push(page{"b", d}) })
	u.Loop.Post(7)
	tell(u, "a", (*screen.Loop).CloseAbove)
	assert.Equal(t, "b:Opened b:int a:int b:Closed a:Uncovered", d.read())

	u.Send(terminal.Event{Kind: terminal.Interrupted})
	assert.Equal(t, "a:Closed", d.read())
	assert.True(t, u.Ended())
}

func TestOnlyScreensThatShowAreWoken(t *testing.T) {
	d := new(diary)
	u := screentest.Start(t, page{"a", d})
	tell(u, "a", func(l *screen.Loop) { l.WakeAfter(time.Second); l.Push(overlay{page{"b", d}}) })
	u.Wait(time.Minute)
	u.Sees("ab")
	assert.Equal(t, "a:Opened b:Opened a:Tick", d.read())

	tell(u, "a", func(l *screen.Loop) { l.WakeAfter(time.Second); l.Push(page{"c", d}) })
	u.Wait(time.Minute)
	tell(u, "c", (*screen.Loop).Pop)
	assert.Equal(t, "c:Opened c:Closed b:Uncovered a:Tick", d.read())
}

func TestRunEndsWithItsContextOrAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := new(diary)
		loop := screen.New(screentest.NewDriver(), screen.Options{})
		loop.Post(order{"a", func(l *screen.Loop) { l.WakeAfter(time.Second) }})
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		assert.NoError(t, loop.Run(ctx, page{"a", d}))
		assert.Equal(t, "a:Opened a:Tick a:Closed", d.read())

		sunk := errors.New("sunk")
		loop = screen.New(screentest.NewDriver(), screen.Options{})
		time.AfterFunc(time.Hour, func() { loop.Post(order{"a", func(l *screen.Loop) { l.Quit(sunk) }}) })
		assert.Equal(t, sunk, loop.Run(t.Context(), page{"a", d}))
	})
}

func TestAPanicInSlowWorkReachesTheLoopAndScreensStillClose(t *testing.T) {
	d := new(diary)
	loop := screen.New(screentest.NewDriver(), screen.Options{})
	loop.Post(order{"a", func(l *screen.Loop) {
		l.Go(func(context.Context) screen.Message { panic("man overboard") })
	}})
	defer func() {
		assert.Contains(t, recover(), "man overboard")
		assert.Equal(t, "a:Opened a:Closed", d.read())
	}()
	_ = loop.Run(t.Context(), page{"a", d})
}

func TestAPacerKeepsTimeButLetsAStallGo(t *testing.T) {
	clock := screentest.NewClock()
	pacer, steps := screen.NewPacer(clock, 10*time.Millisecond), 0
	for range 100 {
		clock.Advance(33 * time.Millisecond)
		pacer.Run(func() { steps++ })
	}
	assert.Equal(t, 330, steps)
	clock.Advance(time.Hour)
	pacer.Run(func() { steps++ })
	assert.Equal(t, 330+26, steps)
	assert.Equal(t, clock.Now().Add(20*time.Millisecond), pacer.Due(2))
}
