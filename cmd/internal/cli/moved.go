package cli

import (
	"io"

	"github.com/castaways/castaways/cmd/internal/console"
)

// Format has moved to package console, like all in this file.
type Format = console.Format

// These have moved to package console.
const (
	Text    = console.Text
	JSON    = console.JSON
	CSV     = console.CSV
	MaxSeed = console.MaxSeed
)

// Usagef has moved to package console.
func Usagef(format string, args ...any) error { return console.Usagef(format, args...) }

// ClockSeed has moved to package console.
func ClockSeed() uint64 { return console.ClockSeed() }

// NewProgress has moved to package console.
func NewProgress(w io.Writer, label string, total int) console.Progress {
	return console.NewProgress(w, label, total)
}
