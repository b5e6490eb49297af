//go:build unix

package main

import (
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
)

// These tests join the real game to a real terminal. The terminal's own ways
// are tested in its package, and each screen's in that screen's.

// openSea returns once a round of two people is on the screen.
func openSea(t *testing.T, options termtest.Options, flags ...string) *termtest.Session {
	t.Helper()
	s := termtest.Start(t, options, append([]string{"play", "--seed", "7", "--duration", "3m"}, flags...)...)
	s.WaitFor("Player 1", "Player 2")
	return s
}

func TestAClosedWindowEndsTheGameAndKeepsTheReplay(t *testing.T) {
	t.Parallel()
	s := openSea(t, termtest.Options{Releases: true}, "--record", "round")
	s.WaitUntil("the clock to run", regexp.MustCompile(`2:\d\d`).MatchString)
	s.HangUp()
	s.Wait()
	replay := termtest.Start(t, termtest.Options{}, "replay", filepath.Join(s.Home, "round"))
	assert.NotContains(t, replay.WaitFor("Player 1", "ended"), "cut short")
}

func TestCtrlZSuspendsAndFgComesBackPaused(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{Program: "sh", Env: []string{"PS1=prompt:"}, Releases: true}, "-i")
	s.WaitFor("prompt:")
	s.Command(`"$PROGRAM" play`)
	s.WaitFor("Player 1")
	s.Send(termtest.CtrlZ)
	s.WaitFor("Stopped", "prompt:")
	s.AssertModesOff()
	s.Command("fg; echo exit code $?")
	s.WaitFor("Paused")
	s.Send(termtest.CtrlC)
	s.WaitFor("exit code 0")
	s.AssertModesOff()
}

func TestAStopFromOutsideComesBackPaused(t *testing.T) {
	t.Parallel()
	s := openSea(t, termtest.Options{})
	s.Signal(syscall.SIGSTOP)
	s.Signal(syscall.SIGCONT)
	s.WaitFor("Paused")
	s.Signal(syscall.SIGTERM)
	s.AssertRestored()
	assert.Zero(t, s.Wait())
}

func TestASmallWindowPausesAndSaysWhatItNeeds(t *testing.T) {
	t.Parallel()
	s := openSea(t, termtest.Options{})
	s.Resize(1, 1)
	s.WaitUntil("the start of the plea", func(screen string) bool { return screen == "N" })
	s.Resize(59, 20)
	s.WaitFor("Needs 60x20", "is 59x20")
	s.Resize(60, 20)
	s.WaitFor("Paused")
}

func TestAStockXtermGetsThePixelSea(t *testing.T) {
	t.Parallel()
	s := openSea(t, termtest.Options{Env: []string{"TERM=xterm"}})
	s.WaitFor("▀")
	assert.Contains(t, s.Output(), "48;5;")
}

func TestWithoutColoursOrUnicodeNoneAreSent(t *testing.T) {
	t.Parallel()
	const color, notASCII = `\x1b\[(\d+;)*[34][0-8](;\d+)*m`, `[^\x00-\x7f]`
	for env, unwanted := range map[string]string{
		"NO_COLOR=1": color, "TERM=vt100": color,
		"LANG=C": notASCII, "LC_ALL=zh_CN.GBK": notASCII, "RUNEWIDTH_EASTASIAN=1": notASCII,
	} {
		s := openSea(t, termtest.Options{Env: []string{env}})
		s.Send(termtest.CtrlC)
		s.AssertRestored()
		assert.Empty(t, regexp.MustCompile(unwanted).FindString(s.Output()), env)
	}
}

func TestWithoutATerminalOneLinePointsToSnapshot(t *testing.T) {
	t.Parallel()
	const oneLine = `^castaways: no terminal.*snapshot.*\n$`
	for _, args := range [][]string{{"play"}, nil} {
		stdout, stderr, exitCode := runPiped(t, t.TempDir(), args...)
		assert.Regexp(t, oneLine, stdout+stderr)
		assert.Equal(t, 1, exitCode)

		s := termtest.Start(t, termtest.Options{Env: []string{"TERM=dumb"}}, args...)
		assert.Equal(t, 1, s.Wait())
		assert.Regexp(t, oneLine, s.Output())
	}
}

func TestOnAStalledLinkFramesAreDroppedAndTheRoundGoesOn(t *testing.T) {
	t.Parallel()
	options := termtest.Options{Width: 240, Height: 67, Env: []string{"COLORTERM=truecolor"}}
	s := termtest.Start(t, options, "play", "--duration", "1s")
	resume := s.Stall()
	assert.Eventually(t, func() bool {
		kept, _ := filepath.Glob(filepath.Join(s.Home, replaysFolder, "*"))
		return len(kept) > 0
	}, time.Minute, 10*time.Millisecond, "the countdown ends while nothing gets through")
	resume()
	s.WaitFor("Player 1")
	assert.Less(t, framesIn(s.Output()), 3*30/2, "of three seconds at thirty a second")
}

// framesIn counts the marks with which a frame begins.
func framesIn(output string) int { return strings.Count(output, "\x1b[?2026h") }
