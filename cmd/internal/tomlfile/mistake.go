package tomlfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// lineError is a mistake on one line of a file.
type lineError struct {
	file    string
	line    int // from 1
	problem error
}

func (e *lineError) Error() string { return fmt.Sprintf("%s:%d: %v", e.file, e.line, e.problem) }

func (e *lineError) Unwrap() error { return e.problem }

// maxMistakes bounds how often Salvage reads a text.
const maxMistakes = 100

// Salvage turns the lines that check complains of into comments, until it accepts the text.
// If that cannot be done, or the text is from a newer version, nothing is left.
func Salvage(text string, check func(text string) error) string {
	lines := strings.Split(text, "\n")
	for range maxMistakes {
		err := check(text)
		if err == nil {
			return text
		}
		mistake, located := errors.AsType[*lineError](err)
		if !located || errors.Is(err, ErrNewer) {
			break
		}
		rest, count := lines[culprit(lines, mistake.line-1):], 1
		if isHeader(rest[0]) { // its keys go with it, or they would join the table above
			if count += slices.IndexFunc(rest[1:], isHeader); count == 0 {
				count = len(rest)
			}
		}
		for i := range count {
			rest[i] = "# " + strings.Map(commentable, rest[i])
		}
		text = strings.Join(lines, "\n")
	}
	return ""
}

// culprit returns the line that is blamed, unless one shortly before it leaves a bracket or a quote open.
func culprit(lines []string, blamed int) int {
	const reach = 10
	for at := max(blamed-reach, 0); at < blamed; at++ {
		if toml.Unmarshal([]byte(lines[at]), new(map[string]any)) != nil {
			return at
		}
	}
	return blamed
}

// isHeader also knows one that has lost a bracket.
func isHeader(line string) bool {
	line, _, _ = strings.Cut(line, "#")
	return !strings.Contains(line, "=") && strings.ContainsAny(line, "[]")
}

// commentable drops the control characters, which not even a comment may hold.
func commentable(character rune) rune {
	if character < ' ' || character == 0x7f {
		return -1
	}
	return character
}
