package terminal

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/term"

	"github.com/castaways/castaways/cmd/internal/cli/interrupt"
	"github.com/castaways/castaways/cmd/internal/tui"
	"github.com/castaways/castaways/cmd/internal/tui/kitty"
)

// restoreLimit is how long a stalled link may hold up the program's exit.
const restoreLimit = 5 * time.Second

// Local is the process's own terminal.
type Local struct {
	*keyboard
	*picture

	tty       *divertedTty
	screen    tcell.Screen
	abilities tui.Abilities
	matcher   colorMatcher
	inquiry   *inquiry
	stage     *kitty.Stage
	restore   func()
	lineState *term.State // as the shell left it; nil if the standard input is no terminal

	stopAsked    chan struct{} // by Ctrl-Z
	keepsRunning atomic.Int32  // calls of KeepRunning that are not released

	writing    sync.Mutex // held by whoever writes to the terminal
	handedBack bool       // the shell has the terminal
}

// RunLocal opens the terminal, calls use, and restores the terminal even if use
// panics. The context that use gets ends on a signal to end.
func RunLocal(ctx context.Context, use func(context.Context, *Local) error) error {
	ctx, stop := interrupt.Context(ctx)
	defer stop()
	l, err := openLocal()
	if err != nil {
		return err
	}
	defer l.restore()

	controlJob := l.listenForJobControl()
	for _, task := range []func(){l.decodeKeys, l.paint, l.watchScreen, func() { controlJob(ctx) }} {
		l.start(task)
	}
	return use(ctx, l)
}

func (l *Local) start(task func()) {
	go func() {
		defer l.RestoreOnPanic()
		task()
	}()
}

// Check returns ErrNoTerminal if RunLocal surely would, so that a command can refuse before long work.
func Check() error {
	if !term.IsTerminal(int(os.Stdin.Fd())) && !term.IsTerminal(int(os.Stdout.Fd())) {
		return ErrNoTerminal
	}
	if os.Getenv("TERM") == "dumb" {
		return fmt.Errorf("%w (TERM=dumb)", ErrNoTerminal)
	}
	return nil
}

// RestoreOnPanic lets a panic's trace be read, and the shell be used after it.
// Defer it in each goroutine that runs beside a screen.
func (l *Local) RestoreOnPanic() {
	if problem := recover(); problem != nil {
		l.restore()
		panic(problem)
	}
}

// Abilities says what the terminal can show.
func (l *Local) Abilities() tui.Abilities {
	abilities := l.abilities
	abilities.Cell = l.inquiry.cellSize(l.Size())
	return abilities
}

// KeepRunning turns Ctrl-Z off until release is called, while other people depend on the process.
func (l *Local) KeepRunning() (release func()) {
	l.keepsRunning.Add(1)
	return func() { l.keepsRunning.Add(-1) }
}

func openLocal() (*Local, error) {
	if err := Check(); err != nil {
		return nil, err
	}
	tty, err := openTty()
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoTerminal, err)
	}
	l := &Local{abilities: tui.AbilitiesOf(localVariable), stopAsked: make(chan struct{}, 1)}
	l.picture = newPicture(0, 0, new(sync.Pool))
	// The event is posted from another goroutine, as whoever writes to the terminal must not wait for the screens.
	l.inquiry = newInquiry(l.abilities, maxLocalPixels, func() { go l.post(Event{Kind: Changed}) }, l.wake)
	l.stage = kitty.NewStage(kitty.Options{Cache: new(kitty.Cache), Go: l.start, Wake: l.wake, Fail: l.inquiry.giveUp})
	l.keyboard = newKeyboard(func() { nudge(l.stopAsked) }, l.inquiry.hear)
	l.tty = &divertedTty{Tty: tty, keyboard: l.keyboard, resized: l.inquiry.resized}
	l.restore = sync.OnceFunc(l.close)
	l.lineState, _ = term.GetState(int(os.Stdin.Fd()))
	if err := l.openScreen(); err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNoTerminal, err)
	}
	l.resize(l.screen.Size())
	l.enterModes(tty)
	return l, nil
}

// watchScreen passes on what tcell notices itself: resizes and failed reads.
func (l *Local) watchScreen() {
	for event := l.screen.PollEvent(); event != nil; event = l.screen.PollEvent() {
		switch event.(type) {
		case *tcell.EventResize:
			l.resize(l.screen.Size()) // not the event's own, as they can overtake each other
			l.post(Event{Kind: Changed})
		case *tcell.EventError:
			l.endReads()
			l.post(Event{Kind: Interrupted})
		}
	}
}

// paint sends the newest frame, whenever there is one.
func (l *Local) paint() {
	var changes []change
	var pings localPings
	for {
		select {
		case <-l.pending:
			changes = slices.AppendSeq(changes[:0], l.changes(l.abilities.Unicode))
			pings.unpingedBytes += l.show(changes)
			if pings.unpingedBytes >= localPingBytes {
				l.ping(&pings)
			}
		case <-l.closing:
			return
		}
	}
}

// show hands tcell only the cells that changed: it is slow to find that out itself.
// It returns how many bytes it sent for images.
func (l *Local) show(changes []change) (imageBytes int) {
	l.writing.Lock()
	defer l.writing.Unlock()
	if l.handedBack {
		return 0
	}
	for _, c := range changes {
		l.screen.Put(c.x, c.y, c.Glyph, l.tcellStyle(c.Style))
	}
	uploads, moves := l.imageChanges(l.stage, l.Abilities().Cell)
	var text []byte
	if len(changes) > 0 {
		text = l.tty.gather(l.screen.Show)
	}
	frame := l.appendQuestions(l.appendRequests(withImages(text, uploads, moves)), l.inquiry)
	if len(frame) > 0 {
		_, _ = l.tty.Write(frame) // a failed write shows up as a failed read
	}
	return len(uploads) + len(moves)
}

func (l *Local) close() {
	close(l.closing)
	done := make(chan struct{})
	go func() {
		defer close(done)
		l.leave(l.screen.Fini)
	}()
	select {
	case <-done:
	case <-time.After(restoreLimit):
		if l.lineState != nil {
			_ = term.Restore(int(os.Stdin.Fd()), l.lineState) // this works without writing to the terminal
		}
	}
	l.endReads()
}

// leave hands the terminal back through tcell's Fini or Suspend.
func (l *Local) leave(handBack func()) {
	l.writing.Lock()
	defer l.writing.Unlock()
	if !l.handedBack {
		l.handedBack, l.mouseOn = true, false
		_, _ = l.tty.Write(l.stage.Clear())
		l.leaveModes(l.tty)
	}
	handBack()
}

// takeBack takes the terminal again after a Suspend, unless the program is ending.
func (l *Local) takeBack() {
	l.writing.Lock()
	defer l.writing.Unlock()
	select {
	case <-l.closing:
		return
	default:
	}
	if l.screen.Resume() != nil {
		l.post(Event{Kind: Interrupted}) // the window was closed in the meantime
		return
	}
	l.handedBack = false
	l.enterModes(l.tty)
	l.inquiry.resized()
	l.screen.Sync()
	l.resize(l.screen.Size())
	l.post(Event{Kind: Resumed})
}
