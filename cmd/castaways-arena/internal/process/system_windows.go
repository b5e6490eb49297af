package process

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"syscall"
)

func shell() []string { return []string{"cmd", "/S", "/C"} }

// Shell returns the command that has the system's shell run a line.
func Shell(line string) Command { return Command{Args: append(shell(), line)} }

// ShellKnows reports whether a name is a program on the PATH, or a word of the shell's own, such as "cd".
func ShellKnows(_ context.Context, name string) bool {
	const own = "call cd chdir cls copy del dir echo exit for if md mkdir path popd pushd rem set setlocal start type"
	_, err := exec.LookPath(name)
	return err == nil || errors.Is(err, exec.ErrDot) || slices.Contains(strings.Fields(own), strings.ToLower(name))
}

// keepShellLine hands cmd its line as it was typed: cmd does not know the backslashes
// that Go would put before double quotes.
func keepShellLine(cmd *exec.Cmd) {
	last := len(cmd.Args) - 1
	if !slices.Equal(cmd.Args[:last], shell()) {
		return
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CmdLine = `cmd /S /C "` + cmd.Args[last] + `"`
}

// follow reads the pipe until it ends.
func (l *programLog) follow() {
	buffer := make([]byte, readBytes)
	for {
		n, err := l.pipe.Read(buffer)
		l.mutex.Lock()
		l.add(buffer[:n])
		l.mutex.Unlock()
		if err != nil {
			return
		}
	}
}

// catchUp cannot look into a pipe that is being read, so a line may be taken a turn late.
func (l *programLog) catchUp() {}
