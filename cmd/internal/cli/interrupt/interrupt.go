// Package interrupt turns the signals that ask a program to stop into the end of a context.
package interrupt

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// ErrInterrupted is the error of work that a signal cut short.
var ErrInterrupted = errors.New("interrupted")

// Context ends on Ctrl-C, Ctrl-\, a polite kill, or the loss of the terminal.
// Until stop is called, those no longer end the process.
func Context(parent context.Context) (ctx context.Context, stop context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // work under nohup must outlive its terminal
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(parent, signals...)
}

// Run gives work a Context. If work fails once that has ended, the error is ErrInterrupted.
func Run(parent context.Context, work func(context.Context) error) error {
	ctx, stop := Context(parent)
	defer stop()
	err := work(ctx)
	if err != nil && ctx.Err() != nil {
		return ErrInterrupted
	}
	return err
}

// SurviveClosedPipes turns a write to a standard output or error that has lost
// its reader into an error, where it would have ended the process.
func SurviveClosedPipes() {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // unlike Ignore, this is not passed on to children
}
