package process

import (
	"os/exec"
	"strconv"
	"syscall"
)

// isolate keeps the terminal's Ctrl-C from a program, and has it killed with
// all its descendants.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}

// endDescendants can do nothing: Windows forgets the family of a dead process.
func endDescendants(int, string) {}
