// Package cli is what a command's work needs of the command line, without
// its parser: usage errors, output formats, seeds and progress bars.
package cli

import (
	"errors"
	"fmt"
	"time"
)

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usagef reports a wrong call or bad settings, which exit with 2.
// Any other error that a command returns exits with 1.
func Usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// IsUsage reports whether err comes from Usagef.
func IsUsage(err error) bool {
	_, is := errors.AsType[usageError](err)
	return is
}

// Format is a value of --format.
type Format string

// The output formats.
const (
	Text Format = "text"
	JSON Format = "json"
	CSV  Format = "csv"
)

// MaxSeed is the largest whole number that every JSON reader keeps exactly.
const MaxSeed = 1<<53 - 1

// ClockSeed returns a fresh seed that is short enough to read out to a friend.
func ClockSeed() uint64 {
	return uint64(time.Now().UnixMicro() % 1e9)
}
