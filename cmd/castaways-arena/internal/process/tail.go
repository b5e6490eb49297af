package process

import (
	"fmt"
	"strings"
)

const (
	// MaxLogBytes is how much of the end of a program's standard error is kept.
	MaxLogBytes = 64 << 10

	maxLastWords = 200 // characters
)

// tail is a writer that remembers only the last MaxLogBytes.
type tail struct {
	recent []byte
	total  int64
}

func (t *tail) Write(data []byte) (int, error) {
	if len(t.recent) > 2*MaxLogBytes {
		t.recent = append(t.recent[:0], t.kept()...)
	}
	t.recent = append(t.recent, data...)
	t.total += int64(len(data))
	return len(data), nil
}

func (t *tail) kept() []byte { return t.recent[max(len(t.recent)-MaxLogBytes, 0):] }

func (t *tail) String() string {
	if t.total > MaxLogBytes {
		return fmt.Sprintf("[%d earlier bytes were dropped]\n%s", t.total-MaxLogBytes, t.kept())
	}
	return string(t.recent)
}

// lastWords picks the line most likely to say why a program died: the last,
// unless it is Go, which puts the cause above the stack.
func (t *tail) lastWords() string {
	var words string
	for line := range strings.Lines(string(t.kept())) {
		if line = strings.TrimSpace(line); line != "" {
			words = line
		}
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			break
		}
	}
	return fmt.Sprintf("%.*s", maxLastWords, words)
}
