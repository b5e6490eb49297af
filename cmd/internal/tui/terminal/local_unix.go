//go:build unix

package terminal

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/sys/unix"
)

// signalWait lets a signal to end arrive that was sent along with one to continue.
const signalWait = 100 * time.Millisecond

func openTty() (tcell.Tty, error) {
	if tty, err := tcell.NewDevTty(); err == nil {
		return tty, nil
	}
	return tcell.NewStdIoTty() // under su -c there is no /dev/tty
}

// job is the process as its shell sees it.
type job struct {
	*Local
	stops, continued chan os.Signal
}

// listenForJobControl catches the signals at once, and returns the task that acts on them.
func (l *Local) listenForJobControl() func(context.Context) {
	j := job{l, make(chan os.Signal, 1), make(chan os.Signal, 1)}
	signal.Notify(j.stops, syscall.SIGTSTP)
	signal.Notify(j.continued, syscall.SIGCONT)
	// These would stop a job that is killed in the background before it could end.
	signal.Ignore(syscall.SIGTTOU, syscall.SIGTTIN)
	return j.control
}

func (j job) control(ctx context.Context) {
	defer signal.Stop(j.stops)
	defer signal.Stop(j.continued)
	for ctx.Err() == nil {
		select {
		case <-j.stopAsked:
			j.suspend(ctx)
		case <-j.stops:
			j.suspend(ctx)
		case <-j.continued: // after SIGSTOP, so the shell has reset the terminal
			j.handBackToShell()
			j.awaitForeground(ctx)
		case <-ctx.Done():
		}
	}
}

// suspend does what Ctrl-Z does in a shell, and returns after fg.
func (j job) suspend(ctx context.Context) {
	switch {
	case j.keepsRunning.Load() > 0:
	case !hasShell():
		j.post(Event{Kind: Resumed})
	default:
		j.handBackToShell()
		j.stop(ctx)
		j.awaitForeground(ctx)
	}
}

func (j job) handBackToShell() {
	j.post(Event{Kind: Resumed})
	j.leave(func() { _ = j.screen.Suspend() }) // which never fails
}

// stop stops the whole job. Once a Go program has caught SIGTSTP, only SIGSTOP stops it.
func (j job) stop(ctx context.Context) {
	signal.Ignore(syscall.SIGTSTP)
	defer signal.Notify(j.stops, syscall.SIGTSTP)
	_ = syscall.Kill(0, syscall.SIGTSTP) // a process may always signal its own group
	_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
	select {
	case <-j.continued:
	case <-ctx.Done():
	}
}

// awaitForeground stops again after bg, and leaves the terminal alone after kill.
func (j job) awaitForeground(ctx context.Context) {
	for inBackground() {
		time.Sleep(signalWait)
		if ctx.Err() != nil {
			return
		}
		if inBackground() {
			j.stop(ctx)
		}
	}
	j.takeBack()
}

// hasShell reports whether anything could continue the process: a shell gives each job a group of its own.
func hasShell() bool {
	session, err := unix.Getsid(0)
	return err == nil && session != syscall.Getpgrp()
}

func inBackground() bool {
	for _, file := range []*os.File{os.Stdin, os.Stdout} {
		if foreground, err := unix.IoctlGetInt(int(file.Fd()), unix.TIOCGPGRP); err == nil {
			return foreground != syscall.Getpgrp()
		}
	}
	return false
}
