//go:build unix

package terminal_test

import (
	"image"
	"io"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/castaways/castaways/cmd/internal/testkit/needs"
	"github.com/castaways/castaways/cmd/internal/testkit/termtest"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// noise is so many cells wide and high, and does not compress.
type noise struct{ cells, seed int }

func (n noise) Paint(cell image.Point) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: cell.Mul(n.cells)})
	_, _ = rand.NewChaCha8([32]byte{byte(n.seed)}).Read(pixels.Pix)
	return pixels
}

// drawImage places one whatever the terminal can show, as a careless screen might.
func drawImage(g *grid.Grid, picture noise) {
	g.Fill(0, 5, 20, 10, grid.SeeThrough(grid.Default))
	g.Place(picture, 1, 5)
}

func TestOnlyAKnownTerminalIsSentAnImageCommand(t *testing.T) {
	t.Parallel()
	for version, known := range map[string]bool{
		termtest.Kitty: true, "Konsole 22.12.3": true, "ghostty 1.1.3": true,
		"": false, "XTerm(379)": false, "tmux 3.3a": false, "WezTerm 20240203": false, "kittyish 1": false,
	} {
		s := termtest.Start(t, termtest.Options{Version: version, Env: []string{"TERM=xterm-kitty"}})
		s.WaitFor("ready")
		if known {
			s.WaitForImages(version, (*termtest.Gallery).Any)
		}
		s.Send("\x1b_Gi=1;OK\x1b\\\x1b[6;16;8t", "w") // answers to what it may not have been asked
		s.WaitFor("+w")
		s.Send(termtest.CtrlC)
		s.AssertRestored()
		assert.Equal(t, known, strings.Contains(s.Output(), termtest.ImageCommand), version)
	}
}

func TestInsideTmuxThereArePixelsAndNoImages(t *testing.T) {
	t.Parallel()
	needs.Program(t, "tmux")
	options := termtest.Options{Program: "sh", Version: termtest.Kitty, Env: []string{"SHELL=/bin/sh"}}
	s := termtest.Start(t, options, "-c", `tmux -S socket -f /dev/null new 'TERM=screen "$PROGRAM"'`)
	s.WaitFor("ready", " 256 colours")
	s.Send("w")
	s.WaitFor("+w", "images false")
	s.Send(termtest.CtrlC)
	s.Wait()
}

func TestARefusedImageEndsImages(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{Version: termtest.Kitty, RefusesImages: true})
	s.WaitUntil("an upload", func(string) bool { return strings.Contains(s.Output(), "f=24,s=1,v=1,q=2") })
	s.Send("w")
	assert.Regexp(t, `(?m)^\+w *$`, s.WaitFor("+w", "images false"))
}

func TestNoImageOutlivesAChangeOfFontOrAStop(t *testing.T) {
	s, process := startJob(t)
	s.WaitForImages("an image", (*termtest.Gallery).Any)
	s.Images(func(g *termtest.Gallery) { g.Cell = image.Pt(10, 20) })
	assert.NoError(t, syscall.Kill(process, syscall.SIGWINCH))
	s.WaitForImages("only a larger image", func(g *termtest.Gallery) bool {
		held, pixels := g.Held()
		return held == 1 && pixels == 20*40 && g.Any() && g.Placed()[0].Area == image.Rect(10, 100, 30, 140)
	})
	s.Send(termtest.CtrlZ)
	s.WaitFor("Stopped")
	s.AssertModesOff()
	s.Command("fg")
	s.WaitForImages("the image again", (*termtest.Gallery).Any)
	s.Send("i")
	s.WaitForImages("none once none is drawn", (*termtest.Gallery).IsEmpty)
}

func TestNoAnswerAboutImagesReachesTheShell(t *testing.T) {
	t.Parallel()
	options := termtest.Options{Program: "sh", Version: termtest.Kitty, AnswerDelay: 200 * time.Millisecond}
	s := termtest.Start(t, options, "-c", `"$PROGRAM"; read line; echo "the shell read <$line>"`)
	s.WaitFor("ready")
	s.Send("p")
	s.WaitUntil("the question", func(string) bool { return strings.Contains(s.Output(), "a=q") })
	s.Send(termtest.CtrlC)
	s.WaitFor("ended")
	time.Sleep(2 * options.AnswerDelay)
	s.Send(termtest.Enter)
	s.WaitFor("the shell read <>")
}

func TestAnOwnTerminalThatFallsBehindLosesItsImages(t *testing.T) {
	t.Parallel()
	s := termtest.Start(t, termtest.Options{Version: termtest.Kitty, AnswerDelay: 700 * time.Millisecond})
	s.WaitForImages("an image", (*termtest.Gallery).Any)
	again := time.Tick(100 * time.Millisecond)
	s.WaitUntil("the end of images", func(screen string) bool {
		<-again
		s.Send("n")
		return strings.Contains(screen, "images false")
	})
}

// inADistantKitty is a stream whose terminal has said that it shows images.
func inADistantKitty(t *testing.T, bytesPerSecond int, test func(s *terminal.Stream, keyboard io.Writer)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		keys, keyboard := io.Pipe()
		l := &link{PipeReader: keys, bytesPerSecond: bytesPerSecond, roundTrip: 50 * time.Millisecond}
		can := tui.Abilities{Unicode: true, Colors: tui.TrueColors}
		s := terminal.OpenStream(l, terminal.StreamOptions{Width: 120, Height: 31, Abilities: can})
		_, _ = io.WriteString(keyboard, "\x1bP>|"+termtest.Kitty+"\x1b\\\x1b_Gi=1;OK\x1b\\\x1b[6;16;8t")
		test(s, keyboard)
		s.Restore()
		assert.NoError(t, l.Close())
		assert.NoError(t, s.Wait())
	})
}

func TestALinkTooSlowForImagesGetsPixelsOrText(t *testing.T) {
	for rate, want := range map[int][2]bool{ // images, and a slow link
		2_000_000: {true, false}, 400_000: {true, false}, 100_000: {}, 25_000: {false, true},
	} {
		inADistantKitty(t, rate, func(s *terminal.Stream, _ io.Writer) {
			for frame := range 150 { // 600 KB of uploads, and then none
				s.Draw(func(g *grid.Grid) {
					for seed := range 8 {
						drawImage(g, noise{10, seed})
					}
					g.Place(noise{cells: 1}, float64(frame)/10, 6)
				})
				time.Sleep(time.Second / 30)
			}
			assert.Equal(t, want, [2]bool{s.Abilities().Images(), s.Abilities().SlowLink}, "at %d", rate)
		})
	}
}

func TestAGuestsClaimedSizeIsLimited(t *testing.T) {
	inADistantKitty(t, 1_000_000, func(s *terminal.Stream, keyboard io.Writer) {
		for _, c := range []struct {
			columns, rows int
			claim         string
			want          image.Point
		}{
			{240, 67, "32;16", image.Pt(16, 32)}, // 4K
			{320, 100, "32;16", image.Point{}},
			{80, 24, "2000000000;2000000000", image.Point{}},
			{80, 24, "0;-8", image.Point{}},
			{80, 24, "17;9", image.Pt(9, 17)},
		} {
			s.Resize(c.columns, c.rows)
			_, _ = io.WriteString(keyboard, "\x1b[6;"+c.claim+"t")
			time.Sleep(time.Second)
			assert.Equal(t, c.want, s.Abilities().Cell, c.claim)
		}
	})
}
