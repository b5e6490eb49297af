//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/castaways/castaways/cmd/internal/replay"
	"github.com/castaways/castaways/cmd/internal/terminal/termtest"
	"github.com/castaways/castaways/render/grid"
)

// The tests of this file are the ways in which terminal programs commonly fail.
// Panics are tested with the terminal package, as the game has none to offer.

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*termtest.Session){
		"Ctrl-C":           func(s *termtest.Session) { s.Send(termtest.CtrlC) },
		"Ctrl-C in xterm":  func(s *termtest.Session) { s.Send("\x1b[27;5;99~") },
		"Ctrl-C, Cyrillic": func(s *termtest.Session) { s.Send("\x1b[1089;5u") },
		"pause and quit":   func(s *termtest.Session) { s.Send("p", "q") },
		"SIGTERM":          func(s *termtest.Session) { s.Signal(syscall.SIGTERM) },
		"SIGINT":           func(s *termtest.Session) { s.Signal(syscall.SIGINT) },
		"SIGHUP":           func(s *termtest.Session) { s.Signal(syscall.SIGHUP) },
		"amid many keys":   func(s *termtest.Session) { s.Send(termtest.CtrlC + strings.Repeat("w", 900)) },
	} {
		t.Run(name, func(t *testing.T) {
			s := startRound(t, termtest.Options{Releases: true})
			leave(s)
			s.AssertRestored()
			assert.Zero(t, s.Wait())
		})
	}
}

func TestAClosedWindowEndsTheGameAndKeepsTheRecording(t *testing.T) {
	t.Parallel()
	s := startRound(t, termtest.Options{Releases: true}, "--record", "round")
	s.HangUp()
	s.Wait()
	round, err := replay.Load(filepath.Join(s.Home, "round"))
	require.NoError(t, err)
	assert.False(t, round.Truncated)
}

func TestCtrlZSuspendsAndFgComesBackPaused(t *testing.T) {
	t.Parallel()
	const away = 2 * time.Second
	s := termtest.Start(t, termtest.Options{Program: "sh", Env: []string{"PS1=prompt:"}, Releases: true}, "-i")
	s.WaitFor("prompt:")
	began := time.Now()
	s.Send(`"$PROGRAM" play --record round` + "\n")
	waitForSeconds(s, 1)
	s.Send(termtest.CtrlZ)
	s.WaitFor("Stopped", "prompt:")
	s.AssertModesOff()

	time.Sleep(away)
	s.Send("fg\n")
	s.WaitFor("Paused", "hold mode", "(Player 1)")
	s.Send("p")
	waitForSeconds(s, 2)
	s.Send(termtest.CtrlC)
	s.WaitUntil("a third prompt", func(screen string) bool { return strings.Count(screen, "prompt:") == 3 })
	awake := time.Since(began) - away
	s.AssertModesOff()

	round, err := replay.Load(filepath.Join(s.Home, "round"))
	require.NoError(t, err)
	assert.LessOrEqual(t, 3+round.End().Seconds(), awake.Seconds(), "the time away was not made up for")
}

func TestAStopFromOutsideComesBackPaused(t *testing.T) {
	t.Parallel()
	s := startRound(t, termtest.Options{})
	s.Signal(syscall.SIGSTOP)
	s.Signal(syscall.SIGCONT)
	s.WaitFor("Paused")
	s.Send("q")
	s.AssertRestored()
}

func TestASmallWindowPausesAndSaysWhatItNeeds(t *testing.T) {
	t.Parallel()
	s := startRound(t, termtest.Options{})
	s.Resize(1, 1)
	s.WaitUntil("the start of the plea", func(screen string) bool { return screen == "N" })
	s.Resize(59, 20)
	s.WaitFor("Needs 60x20", "is 59x20")
	s.Resize(60, 20)
	s.WaitFor("Paused", "resume")
	s.Send("q")
	s.AssertRestored()
}

func TestTheWholeSeaFitsCommonWindows(t *testing.T) {
	t.Parallel()
	for _, size := range [][2]int{{120, 30}, {80, 24}, {80, 23}, {60, 20}, {240, 67}} {
		s := startRound(t, termtest.Options{Width: size[0], Height: size[1]})
		screen := s.WaitFor("Player 1", "Player 2", "stop, back", "Keep off the reefs", "Esc pauses")
		assert.Regexp(t, `^\(P.* 0/10 .*3:00.*\[P.* 0/10 `, screen, "the status row")
		assert.Equal(t, 2, strings.Count(screen, "row ahead"), screen)
		s.WaitUntil("the picture to reach the corners", func(string) bool {
			return s.Cell(0, size[1]-1).Bg != nil && s.Cell(size[0]-1, size[1]-1).Bg != nil
		})
		s.Send(termtest.CtrlC)
	}
}

func TestCapsLockAndShiftChangeNoKey(t *testing.T) {
	t.Parallel()
	s := startRound(t, termtest.Options{})
	s.Send("W", "\x1b[1;2B")
	waitForOars(s, "ahead", "astern")
	s.Send("\x1b[27;2;80~")
	s.WaitFor("Paused")
}

func TestKeysOfOtherLayoutsCanBeBound(t *testing.T) {
	t.Parallel()
	s := openSettings(t, termtest.Options{})
	s.Send(strings.Repeat(termtest.Down, 4))
	for _, key := range []string{"ц", "Ç", "q"} {
		s.Send(termtest.Enter, key, termtest.Down)
	}
	s.WaitFor("row ahead       Ц", "row back        Ç", "turn left       Q")
	s.Send(termtest.Escape, termtest.Home, termtest.Enter, "Ц", "q")
	waitForOars(s, "ahead", "resting")
}

func TestPlayersAndTheSelectionStayDistinctInFewColours(t *testing.T) {
	t.Parallel()
	for _, env := range []string{"NO_COLOR=1", "TERM=xterm", "TERM=vt100", "TERM=xterm-256color", "COLORTERM=truecolor"} {
		s := termtest.Start(t, termtest.Options{Env: []string{env}})
		screen := s.WaitFor("Two players", "Quit", "choose")
		selected, other := s.Cell(find(t, screen, "Two players")), s.Cell(find(t, screen, "Quit"))
		assert.True(t, selected.Reverse && !other.Reverse, env)

		s.Send(termtest.Enter)
		screen = s.WaitFor("(Player 1)", "[Player 2]", "Esc pauses")
		first, second := s.Cell(find(t, screen, "(Player 1)")), s.Cell(find(t, screen, "[Player 2]"))
		if env == "NO_COLOR=1" || env == "TERM=vt100" {
			assert.NotRegexp(t, `\x1b\[(\d+;)*[34][0-8](;\d+)*m`, s.Output(), env)
			assert.Regexp(t, `[@&#]`, screen, "passengers are characters")
		} else {
			assert.NotEqual(t, first.Bg, second.Bg, env)
			assert.NotNil(t, other.Bg, "%s: a light background must not show through", env)
		}
		s.Send(termtest.CtrlC)
	}
}

func TestOtherLocalesGetASCII(t *testing.T) {
	t.Parallel()
	for _, env := range []string{"LANG=C", "LANG=pt_BR.ISO-8859-1", "LC_ALL=zh_CN.GBK", "RUNEWIDTH_EASTASIAN=1"} {
		s := termtest.Start(t, termtest.Options{Env: []string{env}})
		s.WaitFor(menuText)
		s.Send(termtest.Enter)
		s.WaitFor(countdownText, "Up  row ahead", "Right  turn", "Down  stop, back")
		s.Send(termtest.CtrlC)
		s.AssertRestored()
		assert.Empty(t, regexp.MustCompile(`[^\x00-\x7f]`).FindString(s.Output()), env)
	}
}

func TestAnUnknownTerminalRunsAsXterm(t *testing.T) {
	t.Parallel()
	for _, env := range []string{"TERM=no-such-terminal", "TERM="} {
		s := startRound(t, termtest.Options{Env: []string{env}})
		s.Send(termtest.CtrlC)
		s.AssertRestored()
	}
}

func TestWithoutATerminalOneLinePointsToSnapshot(t *testing.T) {
	t.Parallel()
	const oneLine = `^castaways: no terminal.*snapshot.*\n$`
	for _, args := range [][]string{{"play"}, {}} {
		stdout, stderr, exitCode := runPiped(t, t.TempDir(), args...)
		assert.Empty(t, stdout)
		assert.Regexp(t, oneLine, stderr)
		assert.Equal(t, 1, exitCode)

		s := termtest.Start(t, termtest.Options{Env: []string{"TERM=dumb"}}, args...)
		assert.Equal(t, 1, s.Wait())
		assert.Regexp(t, oneLine, s.Output())
	}
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	home := homeWith(t, preferencesFile, `player1.name = "[red]太郎"`+"\n"+`player2.name = "\u001b[2J[:::a/b]"`)
	s := openSettings(t, termtest.Options{Home: home})
	screen := s.WaitFor("[red]太郎", "?[2J[:::a/b]", "Esc back")
	edge, _ := find(t, screen, "╮")
	for _, name := range []string{"[red]", "?[2J"} {
		_, row := find(t, screen, name)
		assert.Equal(t, "│", s.Cell(edge, row).Glyph, "the outline beside %s", name)
	}
	s.Send(termtest.Escape, termtest.Home, termtest.Enter)
	s.WaitFor("([red]太郎)", "[?[2J[:::a/b]]", countdownText)
}

func TestOnASlowLinkFramesAreDroppedAndTheRoundGoesOn(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{Width: 240, Height: 67, Env: []string{"COLORTERM=truecolor"}}, "play", "--duration", "2s")
	resume := s.Stall()
	assert.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(s.Home, scoresFile))
		return err == nil
	}, time.Minute, 10*time.Millisecond, "the round ends while nothing gets through")
	resume()
	s.WaitFor(resultText)
	assert.Less(t, framesIn(s.Output()), 5*30/2, "of five seconds at thirty a second")
}

// framesIn counts the marks with which a frame begins.
func framesIn(output string) int { return strings.Count(output, "\x1b[?2026h") }

// find returns the cell at which a text first appears.
func find(t *testing.T, screen, text string) (x, y int) {
	t.Helper()
	before, _, found := strings.Cut(screen, text)
	require.True(t, found, "%q in\n%s", text, screen)
	return grid.Width(before[strings.LastIndex(before, "\n")+1:]), strings.Count(before, "\n")
}
