//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
)

// The wait for a stop that may never come: without a shell to come back from,
// the system ignores the request. It is counted in naps, so that the time spent
// stopped uses up only one.
const (
	stopNaps = 30
	stopNap  = 10 * time.Millisecond
)

func openTty() (tcell.Tty, error) {
	if tty, err := tcell.NewDevTty(); err == nil {
		return tty, nil
	}
	return tcell.NewStdIoTty() // under su -c there is no /dev/tty
}

func notifyContinued(continued chan<- os.Signal) { signal.Notify(continued, syscall.SIGCONT) }

// stopJob does what Ctrl-Z does in a shell, and returns after fg.
func stopJob(continued <-chan os.Signal) {
	_ = syscall.Kill(0, syscall.SIGTSTP) // a process may always signal its own group
	for range stopNaps {
		select {
		case <-continued:
			return
		case <-time.After(stopNap):
		}
	}
}
