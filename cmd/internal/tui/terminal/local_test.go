//go:build unix

package terminal_test

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/testkit/needs"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

func TestMain(m *testing.M) {
	termtest.Serve(func() { fmt.Println("ended:", terminal.RunLocal(context.Background(), showEvents)) })
	termtest.RunAllAtOnce()
	os.Exit(m.Run())
}

// showEvents is the program of these tests. Some keys make it misbehave.
func showEvents(ctx context.Context, local *terminal.Local) error {
	var heard []string
	picture := noise{cells: 2}
	local.ReportMouse(true)
	for {
		local.Draw(func(g *grid.Grid) {
			width, height := g.Size()
			can := local.Abilities()
			style := grid.Style{Fg: 0xff8700, Bg: 0x0b4573}
			g.Write(0, 0, style.Sayf("ready: process %d, %dx%d, %d colours, releases %t",
				os.Getpid(), width, height, can.Colors, local.ReportsReleases()))
			g.Print(0, 1, "São João… ╭─→ 海", grid.Style{})
			g.Print(0, 3, fmt.Sprint("images ", can.Images()), grid.Style{})
			if !slices.Contains(heard, "+i") {
				drawImage(g, picture)
			}
			g.Print(0, 2, strings.Join(heard[max(len(heard)-8, 0):], " "), grid.Style{})
		})
		var event terminal.Event
		select {
		case event = <-local.Events():
		case <-ctx.Done():
			return nil
		}
		if event.Kind != terminal.Changed { // which may come between any two keys
			heard = append(heard, terminal.Describe(event))
		}
		switch {
		case event.Kind == terminal.Interrupted:
			return nil
		case event.Key == "b":
			local.Bell()
		case event.Key == "y":
			local.Copy("ssh ação")
			local.ReportMouse(false)
		case event.Key == "n":
			picture = noise{12, picture.seed + 1}
		case event.Key == "k":
			local.KeepRunning()
		case event.Key == "p":
			local.BePatient()
		case event.Key == "f":
			go func() {
				for { // without end, so that a stall always finds output waiting
					fmt.Print(strings.Repeat("flood ", 1000))
				}
			}()
		case event.Key == "m":
			panic("man overboard")
		case event.Key == "g":
			go func() {
				defer local.RestoreOnPanic()
				panic("man overboard")
			}()
		}
	}
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*termtest.Session){
		"Ctrl-C":         func(s *termtest.Session) { s.Send(termtest.CtrlC) },
		"SIGTERM":        func(s *termtest.Session) { s.Signal(syscall.SIGTERM) },
		"SIGINT":         func(s *termtest.Session) { s.Signal(syscall.SIGINT) },
		"SIGQUIT":        func(s *termtest.Session) { s.Signal(syscall.SIGQUIT) },
		"amid many keys": func(s *termtest.Session) { s.Send(termtest.CtrlC + strings.Repeat("w", 900)) },
		"after a flood":  func(s *termtest.Session) { s.Send(strings.Repeat(termtest.Down, 15000), termtest.CtrlC) },
	} {
		t.Run(name, func(t *testing.T) {
			s := termtest.Start(t, termtest.Options{Releases: true})
			s.WaitFor("releases true")
			leave(s)
			s.AssertRestored()
			assert.Contains(t, s.Screen(), "ended: <nil>")
		})
	}
}

func TestLeavingOverAStalledLinkStillGivesBackEchoAndLineEditing(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{})
	s.WaitFor("ready")
	s.Send("f")
	// Lines do not wrap, so the screen may show none of it.
	s.WaitUntil("the flood", func(string) bool { return strings.Contains(s.Output(), "flood") })
	defer s.Stall()()
	require.False(t, s.HasLineEditing())
	s.Send(termtest.CtrlC)
	assert.Eventually(t, s.HasLineEditing, 30*time.Second, 10*time.Millisecond)
}

func TestAPanicIsShownOnARestoredTerminal(t *testing.T) {
	t.Parallel()
	for _, key := range []string{"m", "g"} {
		s := termtest.Start(t, termtest.Options{Height: 100, Releases: true})
		s.WaitFor("ready")
		s.Send(key)
		s.AssertRestored()
		assert.Equal(t, 2, s.Wait())
		assert.Contains(t, s.Screen(), "panic: man overboard")
	}
}

func TestPastesResizesAndTheBell(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{})
	s.WaitFor("120x30", "São João… ╭─→ 海")
	assert.Contains(t, s.Output(), "\x1b[?2004h")
	s.Send("\x1b[200~m\rm\x1b[201~", "\x1bOM")
	s.WaitFor(`"m\rm" +enter`)
	s.Resize(70, 2)
	s.WaitFor("70x2")
	s.Resize(120, 30)
	s.WaitFor("120x30", "+enter")
	assert.NotContains(t, s.Output(), "\a")
	s.Send("b")
	s.WaitUntil("the bell", func(string) bool { return strings.Count(s.Output(), "\a") == 1 })
}

func TestTheMouseAndTheClipboard(t *testing.T) {
	s, _ := startJob(t)
	mouseIs := func(on bool) {
		s.WaitUntil("the mouse", func(string) bool { return s.ModeIsOn(termtest.MouseMode) == on })
	}
	mouseIs(true)
	s.Click(4, 2)
	s.WaitFor("click(4,2)")
	s.Send(termtest.CtrlZ)
	s.WaitFor("Stopped")
	s.AssertModesOff()
	s.Command("fg")
	mouseIs(true)
	s.Send("y")
	mouseIs(false)
	assert.Contains(t, s.Output(), "\x1b]52;c;c3NoIGHDp8Ojbw==\x1b\\")
}

func TestColoursAndCharactersSuitTheTerminal(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ env, shows, sends string }{
		{"TERM=xterm", " 256 colours", "48;5;"},
		{"TERM=no-such-terminal", " 256 colours", "48;5;"},
		{"COLORTERM=truecolor", " 16777216 colours", "48;2;11;69;115"},
		{"TERM=screen COLORTERM=truecolor", " 256 colours", "48;5;"},
		{"TERM=screen.xterm-256color STY=1.pts COLORTERM=truecolor", " 256 colours", "48;5;"},
		{"TERM=screen-256color TMUX=/tmp/t COLORTERM=truecolor", " 16777216 colours", "48;2;"},
		{"TERM=screen TMUX=/tmp/t", " 256 colours", "48;5;"},
		{"TERM=xterm-kitty", " 16777216 colours", "48;2;11;69;115"},
		{"TERM=vt100", " 0 colours", ""},
		{"TERM=linux", " 8 colours", ""},
		{"TERM=xterm NO_COLOR=1", " 0 colours", ""},
		{"LANG=C", "Sao Joao. +-> ?", ""},
	} {
		s := termtest.Start(t, termtest.Options{Env: strings.Fields(c.env)})
		s.WaitFor("ready", c.shows)
		assert.Contains(t, s.Output(), c.sends, c.env)
	}
}

func TestInGNUScreenThereAre256Colours(t *testing.T) {
	t.Parallel()
	needs.Program(t, "screen")
	sockets := t.TempDir()
	require.NoError(t, os.Chmod(sockets, 0o700))
	options := termtest.Options{Program: "sh", Env: []string{"COLORTERM=truecolor", "SCREENDIR=" + sockets}}
	s := termtest.Start(t, options, "-c", `screen -c /dev/null "$PROGRAM"`)
	s.WaitFor("ready", " 256 colours")
	assert.Contains(t, s.Output(), "48;5;")
	s.Send(termtest.CtrlC)
	s.Wait()
}

func TestOverALongLinkNoAnswerIsLeftForTheShell(t *testing.T) {
	t.Parallel()
	options := termtest.Options{Program: "sh", Releases: true, AnswerDelay: 200 * time.Millisecond}
	s := termtest.Start(t, options, "-c", `"$PROGRAM"; read line; echo "the shell read <$line>"`)
	s.WaitFor("ready")
	s.Send("p", termtest.CtrlC)
	s.WaitFor("ended")
	time.Sleep(options.AnswerDelay)
	s.Send(termtest.Enter)
	s.WaitFor("the shell read <>")
}

// startJob runs the program from a shell, and returns its process.
func startJob(t *testing.T) (*termtest.Session, int) {
	t.Helper()
	t.Parallel()
	needs.Program(t, "bash")
	options := termtest.Options{Program: "bash", Env: []string{"PS1=prompt:"}, Releases: true, Version: termtest.Kitty}
	s := termtest.Start(t, options, "--norc", "--noediting", "-i", "-b")
	s.WaitFor("prompt:")
	s.Command(`"$PROGRAM"`)
	process, err := strconv.Atoi(regexp.MustCompile(`process (\d+)`).FindStringSubmatch(s.WaitFor("releases true"))[1])
	require.NoError(t, err)
	t.Cleanup(func() { _ = syscall.Kill(process, syscall.SIGKILL) }) // a failed test may leave it stopped
	return s, process
}

func TestCtrlZThenBgAndFg(t *testing.T) {
	s, _ := startJob(t)
	s.Send(termtest.CtrlZ)
	s.WaitFor("Stopped")
	s.AssertModesOff()
	s.Command("bg")
	s.WaitUntil("it to stop again", func(screen string) bool { return strings.Count(screen, "Stopped") == 2 })
	s.AssertModesOff()
	s.Command("fg")
	s.WaitFor("resumed", "São João")
	s.Send("w")
	s.WaitFor("+w")
}

// killJob asks the system whether the process has ended: bash's own reports can be out of date.
func killJob(s *termtest.Session, process int) {
	s.Command("kill %1")
	s.WaitUntil("the job's end", func(screen string) bool {
		return strings.Contains(screen, "ended: <nil>") && syscall.Kill(process, 0) != nil
	})
	s.AssertModesOff()
}

func TestCtrlZThenKillEndsTheJob(t *testing.T) {
	s, process := startJob(t)
	s.Send(termtest.CtrlZ)
	s.WaitFor("Stopped")
	killJob(s, process)
}

func TestAStopSignalRestoresTheScreen(t *testing.T) {
	s, process := startJob(t)
	for range 2 {
		require.NoError(t, syscall.Kill(process, syscall.SIGTSTP))
		s.WaitFor("Stopped")
		s.AssertModesOff()
		s.Command("clear; fg")
		s.WaitFor("resumed", "São João")
	}
}

func TestAJobThatWasFrozenCanBeKilled(t *testing.T) {
	s, process := startJob(t)
	require.NoError(t, syscall.Kill(process, syscall.SIGSTOP))
	s.WaitFor("prompt:")
	killJob(s, process)
}

func TestAHostIsNotStopped(t *testing.T) {
	s, _ := startJob(t)
	s.Send("k")
	s.WaitFor("+k")
	s.Send(termtest.CtrlZ, "w")
	s.WaitFor("+k +w")
	s.Send("x")
	s.WaitFor("+k +w +x")
}

func TestWithoutAShellCtrlZOnlyPauses(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{})
	s.WaitFor("ready")
	s.Send(termtest.CtrlZ)
	s.WaitFor("resumed")
}
