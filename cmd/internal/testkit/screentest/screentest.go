// Package screentest runs screens in the test's own goroutine, with a fake
// window and a fake clock. When a method returns, the picture is up to date.
package screentest

import (
	"image"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/castaways/castaways/cmd/internal/tui/screen"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

const (
	patience  = 30 * time.Second // only a failing test waits this long
	pollEvery = time.Millisecond
)

// User is somebody at a fake window.
type User struct {
	*Driver
	Clock *Clock
	Loop  *screen.Loop

	tb testing.TB
}

// Start shows a screen in a window from NewDriver.
func Start(tb testing.TB, first screen.Screen) *User {
	tb.Helper()
	return StartOn(tb, NewDriver(), NewClock(), first)
}

// StartOn is Start with a window and a clock of the test's own. Users may share a clock.
func StartOn(tb testing.TB, driver *Driver, clock *Clock, first screen.Screen) *User {
	tb.Helper()
	u := &User{Driver: driver, Clock: clock, Loop: screen.New(driver, screen.Options{Clock: clock}), tb: tb}
	tb.Cleanup(u.Loop.Close)
	u.Loop.Push(first)
	u.Loop.Step()
	return u
}

// Send reports an event.
func (u *User) Send(event terminal.Event) {
	u.events <- event
	u.Loop.Step()
}

// Press presses each key, and releases none.
func (u *User) Press(keys ...terminal.Key) {
	for _, key := range keys {
		event := terminal.Event{Kind: terminal.KeyPressed, Key: key}
		if char, size := utf8.DecodeRuneInString(string(key)); size == len(key) {
			event.Text = char
		} else if key == terminal.Space {
			event.Text = ' '
		}
		u.Send(event)
	}
}

// Release lets go of a key.
func (u *User) Release(key terminal.Key) {
	u.Send(terminal.Event{Kind: terminal.KeyReleased, Key: key})
}

// Type presses the key of each character.
func (u *User) Type(text string) {
	for _, char := range text {
		key, _ := terminal.ParseKey(string(char))
		u.Send(terminal.Event{Kind: terminal.KeyPressed, Key: key, Text: char})
	}
}

// Paste pastes a text.
func (u *User) Paste(text string) { u.Send(terminal.Event{Kind: terminal.Pasted, Paste: text}) }

// Click clicks on a cell. As in a terminal, nothing happens while the mouse is not reported.
func (u *User) Click(x, y int) { u.point(terminal.Event{Kind: terminal.Clicked, At: image.Pt(x, y)}) }

// ClickOn clicks on the start of a text, where the picture first has it.
func (u *User) ClickOn(text string) {
	u.tb.Helper()
	u.Sees(text)
	above, _, _ := strings.Cut(u.Text(), text)
	u.Click(grid.Width(above[strings.LastIndex(above, "\n")+1:]), strings.Count(above, "\n"))
}

// Scroll turns the wheel a notch, Up or Down.
func (u *User) Scroll(way terminal.Key) { u.point(terminal.Event{Kind: terminal.Scrolled, Key: way}) }

func (u *User) point(event terminal.Event) {
	if u.Mouse {
		u.Send(event)
	}
}

// Resize changes the size of the window.
func (u *User) Resize(width, height int) {
	u.Width, u.Height = width, height
	u.Send(terminal.Event{Kind: terminal.Changed})
}

// Wait lets time pass on the fake clock, with every tick on the way.
func (u *User) Wait(duration time.Duration) {
	end := u.Clock.Now().Add(duration)
	for u.Loop.Step() {
		wake := u.Loop.NextWake()
		if wake.IsZero() || wake.After(end) {
			break
		}
		u.Clock.Advance(max(wake.Sub(u.Clock.Now()), 0))
	}
	u.Clock.Advance(end.Sub(u.Clock.Now()))
}

// Text returns the picture's characters, a line a row.
func (u *User) Text() string { return u.Picture.String() }

// Ended reports whether the last screen has closed.
func (u *User) Ended() bool { return u.Loop.Top() == nil }

// Sees fails the test unless the picture has all the texts.
func (u *User) Sees(texts ...string) {
	u.tb.Helper()
	if !u.shows(texts) {
		u.tb.Fatalf("looked for %q; the screen shows:\n%s", texts, u.Text())
	}
}

// WaitFor is Sees for what another goroutine brings about. It waits in real
// time, and leaves the fake clock alone.
func (u *User) WaitFor(texts ...string) {
	u.tb.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(pollEvery) {
		if !u.Loop.Step() || u.shows(texts) {
			break
		}
	}
	u.Sees(texts...)
}

func (u *User) shows(texts []string) bool {
	picture := u.Text()
	for _, text := range texts {
		if !strings.Contains(picture, text) {
			return false
		}
	}
	return true
}
