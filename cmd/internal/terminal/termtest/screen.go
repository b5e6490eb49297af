//go:build unix

package termtest

import (
	"image/color"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
)

// emulate shows the program's output, and sends it the terminal's answers.
func (s *Session) emulate(options Options) {
	answers := s.emulator.InputPipe().(io.WriteCloser)
	go func() {
		buffer := make([]byte, 256)
		for n, err := s.emulator.Read(buffer); err == nil; n, err = s.emulator.Read(buffer) {
			time.Sleep(options.AnswerDelay)
			_, _ = s.master.Write(buffer[:n]) // fails once the window is closed
		}
	}()
	if options.Releases {
		s.emulator.RegisterCsiHandler(ansi.Command('?', 0, 'u'), func(ansi.Params) bool {
			_, _ = io.WriteString(answers, "\x1b[?31u")
			return true
		})
	}
	go func() {
		defer close(s.drained)
		defer answers.Close()
		buffer := make([]byte, 1<<16)
		for n, err := s.master.Read(buffer); err == nil; n, err = s.master.Read(buffer) {
			s.show(buffer[:n])
		}
	}()
}

func (s *Session) show(chunk []byte) {
	s.flow.Lock()
	defer s.flow.Unlock()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.output = append(s.output, chunk...)
	_, _ = s.emulator.Write(chunk) // fails only after Close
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
	for mode, name := range map[string]string{"\x1b[?1004": "focus reports", "\x1b[?2004": "marks round pastes"} {
		assert.GreaterOrEqual(s.tb, strings.LastIndex(output, mode+"l"), strings.LastIndex(output, mode+"h"), name)
	}
}
