//go:build unix

// Package termtest runs a program in a pseudo-terminal, with an emulator at the
// other end, so that a test can do and see what a user would.
//
// The program is the test binary itself, so nothing has to be built:
//
//	func TestMain(m *testing.M) {
//		termtest.Serve(main)
//		os.Exit(m.Run())
//	}
package termtest

import (
	"cmp"
	"flag"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// What a terminal sends for keys that have no character.
const (
	Up     = "\x1b[A"
	Down   = "\x1b[B"
	Right  = "\x1b[C"
	Left   = "\x1b[D"
	Home   = "\x1b[H"
	End    = "\x1b[F"
	Escape = "\x1b[27u" // spelled out, so that the next key cannot run into it
	Enter  = "\r"
	Tab    = "\t"
	CtrlC  = "\x03"
	CtrlZ  = "\x1a"
)

const (
	programVariable = "CASTAWAYS_TEST_IS_PROGRAM"
	patience        = 2 * time.Minute // only a failing test waits this long, even on a starved machine
	pollEvery       = 5 * time.Millisecond
)

// Serve runs main and exits if Start launched this process, and otherwise does
// nothing. Call it first in TestMain.
func Serve(main func()) {
	if os.Getenv(programVariable) != "" {
		main()
		os.Exit(0)
	}
}

// RunAllAtOnce lets more tests run in parallel than there are cores, which suits
// those that mostly wait. Call it in TestMain.
func RunAllAtOnce() {
	// The race detector slows emulators tenfold. So many at once could lag as far as a stalled link does.
	info, ok := debug.ReadBuildInfo()
	if ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return
	}
	_ = flag.Set("test.parallel", "32") // a test binary has this flag
}

// Options describe a terminal and its user. The zero Options are a 120x30
// xterm with 256 colours and UTF-8, and a user with an empty home folder.
type Options struct {
	Width, Height int
	Env           []string      // NAME=value, over the defaults
	Home          string        // also the working folder
	Releases      bool          // the terminal speaks the kitty keyboard protocol
	Version       string        // what the terminal calls itself, such as Kitty
	Cell          image.Point   // in pixels; 8x16 if zero
	RefusesImages bool          // as if it had no room
	AnswerDelay   time.Duration // before the terminal's answers arrive, as over a long link
	Program       string        // another program to run, which finds the test binary in $PROGRAM
}

// Size returns the window's columns and rows.
func (o Options) Size() (width, height int) { return cmp.Or(o.Width, 120), cmp.Or(o.Height, 30) }

// Session is a running program and its terminal.
type Session struct {
	*Window
	Home string

	command *exec.Cmd
	master  *os.File
	before  *term.State
	exited  chan struct{}
}

// Start runs the program with the given arguments, until the test ends.
func Start(tb testing.TB, options Options, args ...string) *Session {
	tb.Helper()
	self, err := os.Executable()
	require.NoError(tb, err)
	s := &Session{
		Home:    cmp.Or(options.Home, tb.TempDir()),
		command: exec.Command(cmp.Or(options.Program, self), args...),
		exited:  make(chan struct{}),
	}
	var slave *os.File
	s.master, slave = openPty(tb)
	defer slave.Close()
	s.Window = NewWindow(tb, s.master, options)
	s.Resize(options.Size())
	s.before = s.lineState()

	s.command.Dir = s.Home
	s.command.Env = append(Environment(tb, s.Home), options.Env...)
	s.command.Stdin, s.command.Stdout, s.command.Stderr = slave, slave, slave
	s.command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	require.NoError(tb, s.command.Start())
	go func() {
		_ = s.command.Wait() // Wait, below, reports the exit code
		close(s.exited)
	}()
	tb.Cleanup(func() {
		_ = s.command.Process.Kill() // it may have exited already
		s.HangUp()
		<-s.exited
	})
	return s
}

// Environment is that in which the test binary is the program, with a home of its own.
func Environment(tb testing.TB, home string) []string {
	tb.Helper()
	self, err := os.Executable()
	require.NoError(tb, err)
	return []string{
		programVariable + "=1", "PROGRAM=" + self, "PATH=" + os.Getenv("PATH"),
		"TERM=xterm-256color", "LANG=C.UTF-8", "HOME=" + home, "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
		"XDG_CONFIG_HOME=" + filepath.Join(home, ".config"),
		"XDG_DATA_HOME=" + filepath.Join(home, ".local", "share"),
		"XDG_STATE_HOME=" + filepath.Join(home, ".local", "state"),
	}
}

// openPty makes the master non-blocking, or closing it would wait for a read.
func openPty(tb testing.TB) (master, slave *os.File) {
	tb.Helper()
	master, slave, err := pty.Open()
	require.NoError(tb, err)
	defer master.Close()
	fd, err := unix.FcntlInt(master.Fd(), unix.F_DUPFD_CLOEXEC, 0)
	require.NoError(tb, err)
	require.NoError(tb, unix.SetNonblock(fd, true))
	return os.NewFile(uintptr(fd), "pty"), slave
}

func (s *Session) control(do func(fd int) error) {
	raw, err := s.master.SyscallConn()
	require.NoError(s.tb, err)
	require.NoError(s.tb, raw.Control(func(fd uintptr) { err = do(int(fd)) }))
	require.NoError(s.tb, err)
}

func (s *Session) lineState() (state *term.State) {
	s.control(func(fd int) (err error) {
		state, err = term.GetState(fd)
		return err
	})
	return state
}

// Resize changes the size of the window.
func (s *Session) Resize(width, height int) {
	s.Window.Resize(width, height)
	s.control(func(fd int) error {
		return unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Col: uint16(width), Row: uint16(height)})
	})
}

// Send types each string. It fails where it would wait for ever, on a program that has stopped reading.
func (s *Session) Send(keys ...string) {
	s.tb.Helper()
	require.NoError(s.tb, s.master.SetWriteDeadline(time.Now().Add(patience)))
	s.Window.Send(keys...)
	require.NoError(s.tb, s.master.SetWriteDeadline(time.Time{}))
}

// Command types a line into a shell. It first ends the line before, which may
// hold an answer of the terminal that a stopped program has left unread.
func (s *Session) Command(line string) {
	s.tb.Helper()
	s.Send("\n" + line + "\n")
}

// Process returns the number of the program's process.
func (s *Session) Process() int { return s.command.Process.Pid }

// Signal sends the program a signal.
func (s *Session) Signal(signal os.Signal) {
	s.tb.Helper()
	require.NoError(s.tb, s.command.Process.Signal(signal))
}

// HangUp closes the window.
func (s *Session) HangUp() { _ = s.master.Close() }

// HasLineEditing reports whether the line's settings are those that the program found.
func (s *Session) HasLineEditing() bool { return *s.before == *s.lineState() }

// AssertRestored waits for the program to exit, and checks that the terminal is as it was.
func (s *Session) AssertRestored() {
	s.tb.Helper()
	s.Wait()
	assert.True(s.tb, s.HasLineEditing(), "echo and line editing")
	s.AssertModesOff()
}

// Wait returns the program's exit code, once all of its output has been shown.
func (s *Session) Wait() int {
	s.tb.Helper()
	for _, done := range []chan struct{}{s.exited, s.drained} {
		select {
		case <-done:
		case <-time.After(patience):
			s.tb.Fatalf("the program has not exited, and shows:\n%s", s.Screen())
		}
	}
	return s.command.ProcessState.ExitCode()
}

// CPUTime waits for the program to exit, and returns the processor time it used.
func (s *Session) CPUTime() time.Duration {
	s.Wait()
	return s.command.ProcessState.UserTime() + s.command.ProcessState.SystemTime()
}
