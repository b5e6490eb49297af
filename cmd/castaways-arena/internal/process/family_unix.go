//go:build unix && !linux

package process

import (
	"os/exec"
	"syscall"
)

// isolate gives a program a session of its own, away from the terminal and its Ctrl-C.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}

// watchFamily returns what kills the rest of a program's group once it has died.
func watchFamily(leader int, _ string) func() {
	return func() { _ = syscall.Kill(-leader, syscall.SIGKILL) }
}

// Pause stops the program's group, until resume is called.
func (p *Process) Pause() (resume func()) {
	_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGSTOP) // it may have ended
	return func() { _ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGCONT) }
}
