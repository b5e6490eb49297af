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

// endDescendants kills what is left of a dead leader's group, if anything is.
func endDescendants(leader int, _ string) { _ = syscall.Kill(-leader, syscall.SIGKILL) }
