//go:build unix

package termtest

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Window is a terminal emulator at the end of a link.
type Window struct {
	tb      testing.TB
	link    io.ReadWriter
	drained chan struct{}

	flow     sync.Mutex // held while the link is stalled
	mutex    sync.Mutex // guards the rest
	emulator *vt.Emulator
	gallery  Gallery
	output   []byte
	screen   string   // the emulator's text, which is slow to get; empty once it has changed
	wanted   []string // by WaitFor, until a screen has them all
	found    string   // that screen
}

// NewWindow shows what comes from a link. Of the options it uses those that describe the terminal.
func NewWindow(tb testing.TB, link io.ReadWriter, options Options) *Window {
	tb.Helper()
	w := &Window{tb: tb, link: link, drained: make(chan struct{}), emulator: vt.NewEmulator(options.Size())}
	w.emulate(options)
	return w
}

// NewLoneWindow returns a window that shows only what is given to Receive.
func NewLoneWindow(tb testing.TB, options Options) *Window {
	tb.Helper()
	silence, hangUp := io.Pipe()
	tb.Cleanup(func() { _ = hangUp.Close() }) // which never fails
	return NewWindow(tb, struct {
		io.Reader
		io.Writer
	}{silence, io.Discard}, options)
}

// emulate shows the program's output, and sends it the terminal's answers.
func (w *Window) emulate(options Options) {
	answers := w.emulator.InputPipe().(io.WriteCloser)
	go func() {
		buffer := make([]byte, 256)
		for n, err := w.emulator.Read(buffer); err == nil; n, err = w.emulator.Read(buffer) {
			time.Sleep(options.AnswerDelay)
			_, _ = w.link.Write(buffer[:n]) // fails once the window is closed
		}
	}()
	w.emulateImages(options, answers)
	if options.Releases {
		w.emulator.RegisterCsiHandler(ansi.Command('?', 0, 'u'), func(ansi.Params) bool {
			_, _ = io.WriteString(answers, "\x1b[?31u")
			return true
		})
	}
	go func() {
		defer close(w.drained)
		defer answers.Close()
		buffer := make([]byte, 1<<16)
		for n, err := w.link.Read(buffer); err == nil; n, err = w.link.Read(buffer) {
			w.Receive(buffer[:n])
		}
	}()
}

// Receive shows bytes as if they had come over the link.
func (w *Window) Receive(chunk []byte) {
	w.flow.Lock()
	defer w.flow.Unlock()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.output = append(w.output, chunk...)
	const endFrame = "\x1b[?2026l"
	for part := range bytes.SplitAfterSeq(chunk, []byte(endFrame)) {
		_, _ = w.emulator.Write(part) // fails only after Close
		w.screen = ""
		if bytes.HasSuffix(part, []byte(endFrame)) {
			w.lookForWanted()
		}
	}
}

// lookForWanted sees every frame. An emulator that lags shows a countdown for too short a time to be polled.
func (w *Window) lookForWanted() {
	isMissing := func(text string) bool { return !strings.Contains(w.text(), text) }
	if w.wanted != nil && !slices.ContainsFunc(w.wanted, isMissing) {
		w.wanted, w.found = nil, w.text()
	}
}

func (w *Window) text() string {
	if w.screen == "" {
		w.screen = w.emulator.String()
	}
	return w.screen
}

// Screen returns the text on the screen, a line a row.
func (w *Window) Screen() string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.text()
}

// Output returns every byte that the program has sent.
func (w *Window) Output() string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return string(w.output)
}

// WaitFor waits until the screen shows all the texts at once, however briefly, and returns it as it then was.
func (w *Window) WaitFor(texts ...string) (found string) {
	w.tb.Helper()
	w.mutex.Lock()
	w.wanted = texts
	w.mutex.Unlock()
	w.WaitUntil(strings.Join(texts, " and "), func(string) bool {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		w.lookForWanted()
		found = w.found
		return w.wanted == nil
	})
	return found
}

// WaitUntil waits for a screen that satisfies ok, and returns it.
func (w *Window) WaitUntil(what string, ok func(screen string) bool) string {
	w.tb.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(pollEvery) {
		screen := w.Screen()
		if ok(screen) {
			return screen
		}
		if time.Now().After(deadline) {
			w.tb.Fatalf("waited in vain for %s; the screen shows:\n%s", what, screen)
		}
	}
}

// AssertModesOff checks that the screen and the keyboard are fit for a shell.
func (w *Window) AssertModesOff() {
	w.tb.Helper()
	output := w.Output()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	assert.False(w.tb, w.emulator.IsAltScreen(), "still on the alternate screen")
	assert.False(w.tb, w.emulator.CursorHidden(), "the cursor is hidden")
	assert.True(w.tb, w.gallery.IsEmpty(), "images are left")
	assert.Empty(w.tb, w.gallery.Faults)
	pushes := strings.Count(output, "\x1b[>1u") + strings.Count(output, "\x1b[>31u")
	assert.Equal(w.tb, pushes, strings.Count(output, "\x1b[<u"), "keyboard modes pushed and popped")
	for mode, name := range map[int]string{
		MouseMode: "the mouse", 1004: "focus reports", 2004: "marks round pastes", 9001: "Windows' keys",
	} {
		assert.False(w.tb, modeIsOn(output, mode), name)
	}
}

// MouseMode is the private mode in which clicks are reported.
const MouseMode = 1000

// ModeIsOn reports whether the program has set a private mode, and not reset it since.
func (w *Window) ModeIsOn(mode int) bool { return modeIsOn(w.Output(), mode) }

func modeIsOn(output string, mode int) bool {
	request := fmt.Sprintf("\x1b[?%d", mode)
	return strings.LastIndex(output, request+"h") > strings.LastIndex(output, request+"l")
}

// Click presses and releases the left button on a cell.
func (w *Window) Click(x, y int) {
	w.tb.Helper()
	w.Send(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", x+1, y+1))
}

// Send types each string.
func (w *Window) Send(keys ...string) {
	w.tb.Helper()
	for _, key := range keys {
		_, err := io.WriteString(w.link, key)
		require.NoError(w.tb, err)
	}
}

// Stall stops reading the program's output, as a congested link does.
func (w *Window) Stall() (resume func()) {
	w.flow.Lock()
	return w.flow.Unlock
}

// Resize changes the size of the emulator.
func (w *Window) Resize(width, height int) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.emulator.Resize(width, height)
	w.screen = ""
}

// WaitClosed waits until the other end has closed, and all of its output has been shown.
func (w *Window) WaitClosed() {
	w.tb.Helper()
	select {
	case <-w.drained:
	case <-time.After(patience):
		w.tb.Fatalf("the other end has not closed, and shows:\n%s", w.Screen())
	}
}
