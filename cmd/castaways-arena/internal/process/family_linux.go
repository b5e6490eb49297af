package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// isolate gives a program a session of its own, away from the terminal and its
// Ctrl-C, and has it die with the arena.
func isolate(cmd *exec.Cmd) {
	// Orphans now become our children, where we can find them and wait for
	// them. Should the kernel refuse, killing the group still works.
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return unix.Kill(-cmd.Process.Pid, unix.SIGKILL) }
}

// watchFamily returns what to call once a program has died.
func watchFamily(leader int, mark string) func() { return func() { endDescendants(leader, mark) } }

// endDescendants kills and waits for all that a dead leader left behind. Those
// that quit its session are known by the mark in their environment.
func endDescendants(leader int, mark string) {
	end(-leader)
	// Each death may hand us another generation.
	for found := true; found; {
		found = false
		for _, child := range children("self") {
			if session, _ := unix.Getsid(child); session == leader || isMarked(child, mark) {
				found = end(child) || found
			}
		}
	}
}

// end kills and reaps a process, or a group if pid is negative.
func end(pid int) (killed bool) {
	if unix.Kill(pid, unix.SIGKILL) != nil {
		return false
	}
	for {
		if _, err := unix.Wait4(pid, nil, 0, nil); err != nil && err != unix.EINTR {
			return true
		}
	}
}

// Pause stops the program and all that it has started, until resume is called.
func (p *Process) Pause() (resume func()) {
	family := []int{p.cmd.Process.Pid}
	if p.cmd.Process.Signal(unix.SIGSTOP) != nil {
		return func() {} // it has ended, and its number may be another's by now
	}
	for i := 0; i < len(family); i++ {
		for _, child := range children(strconv.Itoa(family[i])) {
			_ = unix.Kill(child, unix.SIGSTOP) // it may have just ended
			family = append(family, child)
		}
	}
	return func() {
		for _, pid := range slices.Backward(family) {
			_ = unix.Kill(pid, unix.SIGCONT)
		}
	}
}

// children lists the children of a process in /proc. Here and in isMarked, a file
// that cannot be read belongs to something that has just gone.
func children(parent string) []int {
	var pids []int
	lists, _ := filepath.Glob("/proc/" + parent + "/task/*/children")
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(text)) {
			if pid, err := strconv.Atoi(word); err == nil {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

func isMarked(pid int, mark string) bool {
	environment, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return slices.Contains(strings.Split(string(environment), "\x00"), mark)
}
