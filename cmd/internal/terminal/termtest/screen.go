//go:build unix

package termtest

import (
	"bytes"
	"image/color"
	"io"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
)

// emulate shows the program's output, and sends it the terminal's answers.
func (s *Session) emulate(releases bool) {
	answers := s.emulator.InputPipe().(io.WriteCloser)
	go func() {
		_, _ = io.Copy(s.master, s.emulator) // fails once the window is closed
		_, _ = io.Copy(io.Discard, s.emulator)
	}()
	go func() {
		defer close(s.drained)
		defer answers.Close()
		buffer := make([]byte, 1<<16)
		for {
			n, err := s.master.Read(buffer)
			if err != nil {
				return
			}
			if asked := s.show(buffer[:n]); asked && releases {
				_, _ = io.WriteString(answers, "\x1b[?31u")
			}
		}
	}()
}

// show reports whether chunk completes a question about the keyboard protocol.
func (s *Session) show(chunk []byte) (asked bool) {
	const question = "\x1b[?u"
	s.flow.Lock()
	defer s.flow.Unlock()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	from := max(len(s.output)-len(question)+1, 0)
	s.output = append(s.output, chunk...)
	_, _ = s.emulator.Write(chunk) // fails only after Close
	return bytes.Contains(s.output[from:], []byte(question))
}

// Screen returns the text on the screen, a line a row.
func (s *Session) Screen() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.emulator.String()
}

// Output returns every byte that the program has sent.
func (s *Session) Output() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return string(s.output)
}

// Cell is one character on the screen. A nil colour is the terminal's own.
type Cell struct {
	Glyph   string
	Fg, Bg  color.Color
	Reverse bool
}

// Cell returns what is shown at a column and row, which must be on the screen.
func (s *Session) Cell(x, y int) Cell {
	const reverse = 1 << 5
	s.mutex.Lock()
	defer s.mutex.Unlock()
	cell := s.emulator.CellAt(x, y)
	return Cell{cell.Content, cell.Style.Fg, cell.Style.Bg, cell.Style.Attrs&reverse != 0}
}

// WaitFor waits until the screen shows all the texts at once, and returns it.
func (s *Session) WaitFor(texts ...string) string {
	s.tb.Helper()
	return s.WaitUntil(strings.Join(texts, " and "), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// WaitUntil waits for a screen that satisfies ok, and returns it.
func (s *Session) WaitUntil(what string, ok func(screen string) bool) string {
	s.tb.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(pollEvery) {
		screen := s.Screen()
		if ok(screen) {
			return screen
		}
		if time.Now().After(deadline) {
			s.tb.Fatalf("waited in vain for %s; the screen shows:\n%s", what, screen)
		}
	}
}

// AssertRestored waits for the program to exit, and checks that the terminal is as it was.
func (s *Session) AssertRestored() {
	s.tb.Helper()
	s.Wait()
	assert.Equal(s.tb, s.before, s.lineState(), "echo and line editing")
	s.AssertModesOff()
}

// AssertModesOff checks that the screen and the keyboard are fit for a shell.
func (s *Session) AssertModesOff() {
	s.tb.Helper()
	output := s.Output()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	assert.False(s.tb, s.emulator.IsAltScreen(), "still on the alternate screen")
	assert.False(s.tb, s.emulator.CursorHidden(), "the cursor is hidden")
	pushes := strings.Count(output, "\x1b[>1u") + strings.Count(output, "\x1b[>31u")
	assert.Equal(s.tb, pushes, strings.Count(output, "\x1b[<u"), "keyboard modes pushed and popped")
	assert.GreaterOrEqual(s.tb, strings.LastIndex(output, "\x1b[?1004l"), strings.LastIndex(output, "\x1b[?1004h"), "focus reports are on")
}
