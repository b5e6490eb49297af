//go:build unix

package process

import (
	"context"
	"errors"
	"os/exec"
	"syscall"
)

// Shell returns the command that has the system's shell run a line.
func Shell(line string) Command { return Command{Args: []string{"/bin/sh", "-c", line}} }

// ShellKnows reports whether a name is a program on the PATH, or a word of the shell's own, such as "cd".
func ShellKnows(ctx context.Context, name string) bool {
	return exec.CommandContext(ctx, "/bin/sh", "-c", `command -v "$0"`, name).Run() == nil
}

// keepShellLine has nothing to do, as arguments reach a program as they are.
func keepShellLine(*exec.Cmd) {}

// follow reads the pipe until it ends.
func (l *programLog) follow() {
	if pipe, err := l.pipe.SyscallConn(); err == nil {
		_ = pipe.Read(func(descriptor uintptr) (ended bool) {
			for {
				if n, err := l.readOnce(descriptor); n <= 0 && !errors.Is(err, syscall.EINTR) {
					return !errors.Is(err, syscall.EAGAIN)
				}
			}
		})
	}
}

// catchUp reads what is in the pipe now, without waiting for follow to do so.
func (l *programLog) catchUp() {
	if pipe, err := l.pipe.SyscallConn(); err == nil {
		_ = pipe.Control(func(descriptor uintptr) {
			// No more than a full pipe, or a flood would keep us here.
			for range MaxLogBytes / readBytes {
				if n, _ := l.readOnce(descriptor); n < readBytes {
					return
				}
			}
		})
	}
}

// readOnce never blocks. It reads under the mutex, so that the bytes stay in order.
func (l *programLog) readOnce(descriptor uintptr) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var buffer [readBytes]byte
	n, err := syscall.Read(int(descriptor), buffer[:])
	l.add(buffer[:max(n, 0)])
	return n, err
}
