package process

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"
	"time"

	"github.com/castaways/castaways/cmd/castaways-arena/internal/verdict"
)

// Ask sends a line and returns the next one that is not blank, which is valid
// until the next call. The limit covers both, and zero is none. After a fault,
// only Stop is left.
func (p *Process) Ask(question []byte, limit time.Duration) ([]byte, *verdict.Fault) {
	p.watchdog.arm(limit)
	// Even if this fails, what the program said before it died is worth reading.
	_, err := p.questions.Write(question)
	stuck := err != nil && p.watchdog.hasExpired()
	answer := p.nextLine()
	late := p.watchdog.disarm()

	switch {
	case stuck:
		return nil, verdict.Timeout.Because("it left its input unread for %v; read one line before each answer", limit)
	case late && len(answer) > 0 && !bytes.HasSuffix(p.lines.Bytes(), []byte("\n")):
		return nil, verdict.Timeout.Because("its answer had no newline after %v; end the line and flush it", limit)
	case late && p.sideChannel: // an adapter then does the flushing
		return nil, verdict.Timeout.Because("no answer within %v; is it too slow, or in a loop with no end?", limit)
	case late:
		return nil, verdict.Timeout.Because("no answer within %v; if it is not slow or stuck, "+
			"it must answer every message and flush the output after each line", limit)
	case errors.Is(p.lines.Err(), bufio.ErrTooLong):
		return nil, verdict.Invalid.Because("it wrote a line longer than the limit of %d bytes", maxLineBytes)
	case len(answer) == 0:
		return nil, p.explainSilence(limit)
	}
	return answer, nil
}

// newLineScanner leaves each line its newline, which tells a late answer from an unfinished one.
func newLineScanner(answers io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(answers)
	lines.Buffer(nil, maxLineBytes)
	lines.Split(func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		if advance, _, err = bufio.ScanLines(data, atEOF); advance > 0 {
			line = data[:advance]
		}
		return advance, line, err
	})
	return lines
}

func (p *Process) nextLine() []byte {
	for p.lines.Scan() {
		// Some runtimes on Windows begin their output with a byte-order mark.
		if line := bytes.TrimSpace(bytes.TrimPrefix(p.lines.Bytes(), []byte("\uFEFF"))); len(line) > 0 {
			return line
		}
	}
	return nil
}

// explainSilence says why a program's output has ended.
func (p *Process) explainSilence(patience time.Duration) *verdict.Fault {
	if !p.endsWithin(patience + exitGrace) {
		return verdict.Crashed.Because("it closed its output without answering")
	}
	if cause := p.cause(); cause != "" {
		return verdict.Crashed.Because("it ended (%s) without answering: %s", p.ending(), cause)
	}
	return verdict.Crashed.Because("it ended (%s) without answering", p.ending())
}

// cause returns the error in a failed program's log. In a log of no known kind, that is the last line.
func (p *Process) cause() string {
	log := p.log.String()
	if p.findCause != nil {
		if cause := p.findCause(log); cause != "" {
			return cause
		}
	}
	log = strings.TrimSpace(log)
	return fmt.Sprintf("%.*s", MaxCauseCharacters, strings.TrimSpace(log[strings.LastIndex(log, "\n")+1:]))
}

// ending says how the program ended. A shell or the sandbox reports a signal as 128 plus its number.
func (p *Process) ending() string {
	const signalled = 128
	state := p.cmd.ProcessState
	switch signal := syscall.Signal(state.ExitCode() - signalled); signal {
	case syscall.SIGSEGV, syscall.SIGABRT, syscall.SIGFPE, syscall.SIGILL, syscall.SIGKILL:
		return fmt.Sprintf("%v: %v", state, signal)
	default:
		return state.String()
	}
}
