package process

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// Command is a program to run.
type Command struct {
	Args []string
	Env  []string // nil for the arena's own
	Dir  string   // "" for the arena's own
	Hide []string // left out of the log: texts that say nothing about the program

	// Copied, if set, is a folder of which each run gets a fresh copy, beside it.
	// The copy's path takes the place of the folder's in Args, Dir and Hide.
	Copied string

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

// inCopy returns the command for one run, and what removes its copy.
func (c Command) inCopy() (_ Command, remove func(), _ error) {
	if c.Copied == "" {
		return c, func() {}, nil
	}
	folder, err := os.MkdirTemp(filepath.Dir(c.Copied), "run")
	if err != nil {
		return c, nil, err
	}
	remove = func() { _ = os.RemoveAll(folder) } // what is left goes with the folder above
	// A process that started meanwhile would hold a program open, and that could not run: "text file busy".
	syscall.ForkLock.RLock()
	err = os.CopyFS(folder, os.DirFS(c.Copied))
	syscall.ForkLock.RUnlock()
	if errors.Is(err, fs.ErrInvalid) || errors.Is(err, fs.ErrPermission) {
		err = verdict.Crashed.Because("it has a file that cannot be copied")
	}
	if err != nil {
		remove()
		return c, nil, err
	}
	move := func(texts ...string) (moved []string) {
		for _, text := range texts {
			moved = append(moved, strings.ReplaceAll(text, c.Copied, folder))
		}
		return moved
	}
	c.Args, c.Dir, c.Hide = move(c.Args...), move(c.Dir)[0], append(move(c.Hide...), c.Hide...)
	return c, remove, nil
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
