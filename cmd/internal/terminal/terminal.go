// Package terminal is the only code that opens a screen. It shows grids,
// reports keys with their releases where it can, and leaves the terminal as it
// found it, however the program ends.
package terminal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"

	"github.com/castaways/castaways/render/grid"
)

var (
	// ErrNoTerminal means that there is nothing to draw on.
	ErrNoTerminal = errors.New("no terminal that can draw")
	// ErrInterrupted means Ctrl-C, a signal to end, or a closed window.
	ErrInterrupted = errors.New("interrupted")
)

// restoreLimit is how long a stalled link may hold up the program's exit.
const restoreLimit = 5 * time.Second

// Abilities says what a terminal can show.
type Abilities struct {
	Unicode bool // half-blocks and arrows, one column wide; otherwise only ASCII
	Colors  int  // 0 (also with NO_COLOR), 8, 16, 256 or 1<<24
	// SlowLink asks for the cheapest style, text: the link cannot carry pixels in time.
	SlowLink bool
}

// Terminal is an open screen and its keyboard. Only Guard may be called from
// more than one goroutine.
type Terminal struct {
	Abilities

	screen   tcell.Screen
	keyboard *keyboard
	painter  *painter

	width, height int
	events        chan tcell.Event
	continued     chan os.Signal
	interrupted   <-chan struct{}
	interrupt     func()
	restore       func()
}

// Run opens the terminal, calls use, and restores the terminal even if use
// panics. The end of ctx counts as an interruption, and an interruption is a
// normal way to leave: Run does not pass ErrInterrupted on.
func Run(ctx context.Context, use func(*Terminal) error) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()

	t, err := open()
	if err != nil {
		return err
	}
	t.interrupted, t.interrupt = ctx.Done(), interrupt
	defer t.restore()
	if err := use(t); !errors.Is(err, ErrInterrupted) {
		return err
	}
	return nil
}

// Guard restores the terminal if its goroutine panics, so that the trace can be
// read and the shell used. Defer it in each goroutine that runs beside a screen.
func (t *Terminal) Guard() {
	if problem := recover(); problem != nil {
		t.restore()
		panic(problem)
	}
}

// Size returns the window's columns and rows.
func (t *Terminal) Size() (width, height int) { return t.width, t.height }

// ReportsReleases says whether KeyRepeated and KeyReleased events will come.
// It starts false, and turns true with a Changed event if the terminal says so,
// or else with its first release.
func (t *Terminal) ReportsReleases() bool { return t.keyboard.reportsReleases.Load() }

// measure does not ask the screen, which is locked while a frame is on its way.
func (t *Terminal) measure() {
	if size, err := t.keyboard.WindowSize(); err == nil {
		t.width, t.height = size.Width, size.Height
	}
}

// Check returns ErrNoTerminal if Run surely would, so that a command can refuse before long work.
func Check() error {
	if !term.IsTerminal(int(os.Stdin.Fd())) && !term.IsTerminal(int(os.Stdout.Fd())) {
		return ErrNoTerminal
	}
	if os.Getenv("TERM") == "dumb" {
		return fmt.Errorf("%w (TERM=dumb)", ErrNoTerminal)
	}
	return nil
}

func open() (*Terminal, error) {
	if err := Check(); err != nil {
		return nil, err
	}
	tty, err := openTty()
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoTerminal, err)
	}

	t := &Terminal{events: make(chan tcell.Event, 256), continued: make(chan os.Signal, 1)}
	t.keyboard = newKeyboard(tty, t.events)
	t.restore = sync.OnceFunc(t.close)
	if t.screen, err = openScreen(t.keyboard); err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoTerminal, err)
	}
	t.measure()
	charset := strings.ToLower(t.screen.CharacterSet())
	t.Abilities = Abilities{
		Unicode: (charset == "utf-8" || charset == "utf8") && grid.Width("▀") == 1,
		Colors:  t.screen.Colors(),
	}
	t.painter = newPainter(t.screen)
	t.screen.EnableFocus()
	t.keyboard.askForReleases()
	notifyContinued(t.continued)

	for _, task := range []func(){t.keyboard.run, t.painter.run, t.forwardScreenEvents} {
		go func() {
			defer t.Guard()
			task()
		}()
	}
	return t, nil
}

// forwardScreenEvents passes on what tcell notices itself: resizes and failed reads.
func (t *Terminal) forwardScreenEvents() {
	for event := t.screen.PollEvent(); event != nil; event = t.screen.PollEvent() {
		t.events <- event
	}
}

func openScreen(tty tcell.Tty) (tcell.Screen, error) {
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	screen, err := tcell.NewTerminfoScreenFromTty(tty)
	if err != nil {
		// A terminal too new to be known is almost surely a kind of xterm.
		xterm, _ := tcell.LookupTerminfo("xterm-256color")
		if screen, err = tcell.NewTerminfoScreenFromTtyTerminfo(tty, xterm); err != nil {
			return nil, err
		}
	}
	return screen, screen.Init()
}

func (t *Terminal) close() {
	signal.Stop(t.continued)
	t.painter.stop()
	t.leave(t.screen.Fini, time.After(restoreLimit))
}

// leave hands the terminal back through tcell's Fini or Suspend. Both wait for
// the reader of keys, so keys are thrown away meanwhile.
func (t *Terminal) leave(handBack func(), giveUp <-chan time.Time) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		t.painter.turn.Lock()
		defer t.painter.turn.Unlock()
		t.painter.away = true
		t.keyboard.stopReleases()
		handBack()
	}()
	for {
		select {
		case <-t.events:
		case <-done:
			return
		case <-giveUp:
			return
		}
	}
}

// stepOut gives the terminal to the shell while wait runs, then takes it again.
func (t *Terminal) stepOut(wait func()) {
	t.leave(func() { _ = t.screen.Suspend() }, nil) // Suspend never fails
	wait()

	t.painter.turn.Lock()
	defer t.painter.turn.Unlock()
	if t.screen.Resume() != nil {
		t.interrupt() // the window was closed in the meantime
		return
	}
	t.painter.away = false
	t.keyboard.askForReleases()
	t.screen.Sync()
	t.measure()
}
