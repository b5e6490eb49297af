package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
)

// Command is a program to run.
type Command struct {
	Args []string
	Env  []string // nil for the arena's own
	Dir  string   // "" for the arena's own
	Hide []string // left out of the log: texts that say nothing about the program

	// SideChannel moves the conversation to file descriptors 3 and 4, and logs
	// standard output along with standard error.
	SideChannel bool

	// Stderr, if set, takes the place of the log. The program then also keeps
	// the user's terminal, as a debugger needs to.
	Stderr io.Writer

	// Cause, if set, picks the error out of the log of a program that failed, or returns "".
	Cause func(log string) string

	silent bool // there is no conversation, and all output is logged
}

// connect gives a program its ends of the pipes.
func (c Command) connect(cmd *exec.Cmd, questions, answers, log *os.File) {
	cmd.Stdin, cmd.Stdout, cmd.Stderr = questions, answers, c.Stderr
	if c.Stderr == nil {
		cmd.Stderr = log
		isolate(cmd)
	}
	if c.SideChannel || c.silent {
		cmd.Stdin, cmd.Stdout = nil, cmd.Stderr
	}
	if c.SideChannel {
		cmd.ExtraFiles = []*os.File{questions, answers}
	}
	keepShellLine(cmd)
}

// Find returns the path of an installed program, or says which package has it.
// That error stops the whole command, as it is no fault of any player.
func Find(program, debianPackage string) (path string, err error) {
	if path, err = exec.LookPath(program); err != nil {
		return "", fmt.Errorf("%s is not installed, or not on the PATH: on Debian and Ubuntu its package is %s",
			program, debianPackage)
	}
	return path, nil
}
