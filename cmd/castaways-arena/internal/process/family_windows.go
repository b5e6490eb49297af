package process

import (
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// isolate keeps the terminal's Ctrl-C from a program.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// watchFamily puts a program in a job, which all that it starts will join. They
// die when the job is closed: by the returned function, or with the arena.
// Should Windows refuse, the program itself can still be killed.
func watchFamily(leader int, _ string) func() {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return func() {}
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	const rights = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE
	if program, err := windows.OpenProcess(rights, false, uint32(leader)); err == nil {
		_ = windows.AssignProcessToJobObject(job, program)
		_ = windows.CloseHandle(program)
	}
	return func() { _ = windows.CloseHandle(job) }
}

// Pause does nothing, as Windows has no documented way to stop a process and its children for a while.
func (p *Process) Pause() (resume func()) { return func() {} }
