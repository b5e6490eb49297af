// Package process talks in lines to a program that cannot be trusted to
// answer, to read, to stop writing, or to end.
package process

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

const (
	// maxLineBytes limits one answer.
	maxLineBytes = 64 << 10

	// MaxCauseCharacters limits the error that is quoted from a log.
	MaxCauseCharacters = 200

	// exitGrace is how long a program may take to leave by itself.
	exitGrace = 500 * time.Millisecond
)

// Process is a running Command, and all that it has started in turn.
type Process struct {
	cmd                *exec.Cmd
	questions, answers *os.File
	sideChannel        bool
	findCause          func(log string) string
	lines              *bufio.Scanner
	watchdog           watchdog
	log                *programLog
	kill               context.CancelFunc
	gone               chan struct{} // closed once nothing of the program is left
}

// Start runs a command until Stop is called or ctx ends.
func Start(ctx context.Context, command Command) (_ *Process, err error) {
	command, removeCopy, err := command.inCopy()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			removeCopy()
		}
	}()
	theirQuestions, questions, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirQuestions.Close()
	answers, theirAnswers, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, questions.Close())
	}
	defer theirAnswers.Close()
	log, theirLog, err := newLog(command.Hide)
	if err != nil {
		return nil, errors.Join(err, questions.Close(), answers.Close())
	}
	defer theirLog.Close()

	p := &Process{
		questions: questions, answers: answers, lines: newLineScanner(answers),
		sideChannel: command.SideChannel, findCause: command.Cause, log: log, gone: make(chan struct{}),
	}
	ctx, p.kill = context.WithCancel(ctx)
	p.watchdog.onExpiry = p.kill
	context.AfterFunc(ctx, p.hangUp)

	// All that the program starts inherits this mark, and can be found by it.
	mark := "CASTAWAYS_PLAYER=" + rand.Text()
	p.cmd = exec.CommandContext(ctx, command.Args[0], command.Args[1:]...)
	p.cmd.Env, p.cmd.Dir = command.Env, command.Dir
	p.cmd.Env = append(p.cmd.Environ(), mark)
	p.cmd.WaitDelay = exitGrace
	command.connect(p.cmd, theirQuestions, theirAnswers, theirLog)
	if err := p.cmd.Start(); err != nil {
		p.kill()
		return nil, errors.Join(blameStart(err), log.pipe.Close())
	}
	endDescendants := watchFamily(p.cmd.Process.Pid, mark)
	go func() {
		defer close(p.gone)
		_ = p.cmd.Wait() // cmd.ProcessState says how it ended
		endDescendants()
		log.close()
		removeCopy()
	}()
	return p, nil
}

// Failure is how a command failed. Unlike a verdict.Fault it blames nobody: whether the
// player or the machine is at fault is for the caller to decide.
type Failure struct {
	Reason string
	Late   bool // it passed its time limit
}

func (f *Failure) Error() string { return f.Reason }

// Run runs a command to its end, and returns all that it printed. The error is
// a *Failure if the command failed or passed the limit, and never a verdict.Fault.
func Run(ctx context.Context, command Command, limit time.Duration) (log string, err error) {
	command.silent = true
	p, err := Start(ctx, command)
	if fault, ok := errors.AsType[*verdict.Fault](err); ok {
		return "", &Failure{Reason: fault.Reason}
	} else if err != nil {
		return "", err
	}
	p.watchdog.arm(limit)
	<-p.gone
	late := p.watchdog.disarm()
	log = p.Stop()
	switch {
	case ctx.Err() != nil:
		return log, context.Cause(ctx)
	case late:
		return log, &Failure{Reason: fmt.Sprintf("it did not end within %v", limit), Late: true}
	case !p.cmd.ProcessState.Success():
		return log, &Failure{Reason: cmp.Or(p.cause(), p.ending())}
	}
	return log, nil
}

// blameStart tells a bad program from a machine that is out of resources.
func blameStart(err error) error {
	switch {
	case errors.Is(err, syscall.ENOEXEC):
		return verdict.Crashed.Because(
			"it is not a program for this machine; a script needs a first line such as #!/bin/sh")
	case errors.Is(err, fs.ErrNotExist):
		return verdict.Crashed.Because("the interpreter that its #! line names was not found")
	case errors.Is(err, fs.ErrPermission):
		return verdict.Crashed.Because("there is no permission to run it")
	}
	return fmt.Errorf("cannot start a player: %w", err)
}

// Dismiss sends a last line and gives the program a moment to leave.
func (p *Process) Dismiss(farewell []byte) {
	p.watchdog.arm(exitGrace)
	defer p.watchdog.disarm()
	// It need not listen any more.
	_, _ = p.questions.Write(farewell)
	_ = p.questions.Close()
	<-p.gone
}

// Stop kills what is left of the program, waits for it to go, and returns the
// end of what it logged.
func (p *Process) Stop() (log string) {
	p.kill()
	<-p.gone
	p.hangUp()
	return p.log.String()
}

// hangUp wakes whoever waits on the pipes. Closing them twice does no harm.
func (p *Process) hangUp() {
	_ = p.questions.Close()
	_ = p.answers.Close()
}

func (p *Process) endsWithin(limit time.Duration) bool {
	select {
	case <-p.gone:
		return true
	case <-time.After(limit):
		return false
	}
}

// TakeLog returns the end of what the program has logged since the last call.
func (p *Process) TakeLog() string { return p.log.take() }
