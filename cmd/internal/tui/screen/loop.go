package screen

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/castaways/castaways/cmd/internal/tui/terminal"
	"github.com/castaways/castaways/render/grid"
)

// maxEventsPerDraw lets a flood of keys cost few pictures, yet never stop them.
const maxEventsPerDraw = 256

// Options set up a loop. The zero Options are the wall clock, and English.
type Options struct {
	Clock Clock
	// TooSmall returns the lines that are shown instead of any screen, in a
	// window below [terminal.MinWidth] by [terminal.MinHeight].
	TooSmall func(width, height int) []string
}

// Loop runs a stack of screens for one person. It is also their Driver and
// their Clock. Only Post may be called from another goroutine.
type Loop struct {
	Driver
	Clock
	tooSmallNotice func(width, height int) []string

	stack   []*layer
	current *layer   // being updated
	focused *layer   // last told that it is on top
	moves   []func() // changes of the stack, which wait until Update has returned
	mail    mailbox

	needsDraw bool
	skipsDraw bool // for the message being handled
	quitting  bool
	err       error
}

// New returns a loop with no screen yet.
func New(driver Driver, options Options) *Loop {
	l := &Loop{Driver: driver, Clock: options.Clock, tooSmallNotice: options.TooSmall}
	l.mail.arrived = make(chan struct{}, 1)
	if l.Clock == nil {
		l.Clock = WallClock{}
	}
	if l.tooSmallNotice == nil {
		l.tooSmallNotice = englishNotice
	}
	return l
}

// RunLocal runs a screen on the process's own terminal.
func RunLocal(ctx context.Context, first Screen) error {
	return terminal.RunLocal(ctx, func(ctx context.Context, local *terminal.Local) error {
		return New(local, Options{}).Run(ctx, first)
	})
}

// Run shows a screen, and returns when the last one has closed, on Ctrl-C, or when ctx
// has ended. Its only error is the one given to Quit.
func (l *Loop) Run(ctx context.Context, first Screen) error {
	defer l.Close()
	l.Push(first)
	for ctx.Err() == nil && l.Step() {
		var alarm <-chan time.Time
		if wake := l.NextWake(); !wake.IsZero() {
			alarm = l.After(wake.Sub(l.Now()))
		}
		select {
		case event := <-l.Events():
			l.handle(event)
		case <-l.mail.arrived:
		case <-alarm:
		case <-ctx.Done():
		}
	}
	return l.err
}

// Step handles all that is ready, draws, and reports whether a screen is left.
// It never waits. Run calls it, and so may a test.
func (l *Loop) Step() bool {
	l.rearrange()
	for range min(len(l.Events()), maxEventsPerDraw) {
		l.handle(<-l.Events())
	}
	l.deliverMail()
	for _, layer := range slices.Clone(l.visible()) {
		if !layer.wake.IsZero() && !layer.wake.After(l.Now()) {
			layer.wake = time.Time{}
			l.send(layer, Tick{})
		}
	}
	if l.needsDraw && len(l.stack) > 0 {
		l.needsDraw = false
		l.ReportMouse(!l.top().selectable)
		l.Draw(l.paint)
		l.offerControls()
	}
	return len(l.stack) > 0
}

// Close closes the screens that are left. Run does so itself.
func (l *Loop) Close() {
	l.mail.close()
	l.Quit(nil)
	l.rearrange()
}

// Err returns the error that was given to Quit.
func (l *Loop) Err() error { return l.err }

// WakeAt asks for one Tick for the screen that is being updated, instead of any
// that it asked for before. A hidden screen's tick waits until it shows again.
// The zero time asks for none.
func (l *Loop) WakeAt(when time.Time) { l.current.wake = when }

// WakeAfter is WakeAt for a time from now.
func (l *Loop) WakeAfter(wait time.Duration) { l.WakeAt(l.Now().Add(wait)) }

// NextWake returns when the next Tick is due, or the zero time if none is.
func (l *Loop) NextWake() (next time.Time) {
	for _, layer := range l.visible() {
		if !layer.wake.IsZero() && (next.IsZero() || layer.wake.Before(next)) {
			next = layer.wake
		}
	}
	return next
}

// SkipDraw says that the message being handled has not changed the picture.
func (l *Loop) SkipDraw() { l.skipsDraw = true }

// AllowSelection leaves the mouse to the terminal, so that text can be selected, whenever the
// screen that is being updated is on top. It then gets no clicks.
func (l *Loop) AllowSelection(allow bool) { l.current.selectable = allow }

// TooSmall reports whether a request for a larger window is shown instead of the
// screens. They still get their messages, and should pause if they can.
func (l *Loop) TooSmall() bool { return isTooSmall(l.Size()) }

func isTooSmall(width, height int) bool {
	return width < terminal.MinWidth || height < terminal.MinHeight
}

func (l *Loop) handle(event terminal.Event) {
	switch event.Kind {
	case terminal.Interrupted:
		l.Close()
	case terminal.Changed, terminal.Resumed:
		l.needsDraw = true
	}
	l.send(l.top(), event)
}

// send gives a message to a screen, if it is still open.
func (l *Loop) send(to *layer, message Message) {
	if slices.Contains(l.stack, to) {
		l.update(to, message)
		l.rearrange()
	}
}

func (l *Loop) update(to *layer, message Message) {
	l.current, l.skipsDraw = to, false
	to.Update(l, message)
	if !l.skipsDraw && slices.Contains(l.visible(), to) {
		l.needsDraw = true
	}
}

func (l *Loop) paint(g *grid.Grid) {
	if width, height := g.Size(); isTooSmall(width, height) {
		for row, line := range l.tooSmallNotice(width, height) {
			g.Print(0, row, line, grid.Style{Bold: row == 0})
		}
		return
	}
	for _, layer := range l.visible() {
		layer.Draw(g)
	}
}

func englishNotice(width, height int) []string {
	return []string{
		fmt.Sprintf("Needs %dx%d", terminal.MinWidth, terminal.MinHeight),
		fmt.Sprintf("This window is %dx%d.", width, height),
	}
}

// layer is a screen on the stack.
type layer struct {
	Screen
	wake       time.Time // zero if it wants no tick
	selectable bool
	lifetime   context.Context
	end        context.CancelFunc
}

// Push opens a screen over all others. Like Pop, Replace and Quit, it takes
// effect when the running Update has returned.
func (l *Loop) Push(screen Screen) {
	l.moves = append(l.moves, func() { l.open(screen) })
}

// Pop closes the screen that is being updated, and any above it. The loop ends with its last screen.
func (l *Loop) Pop() {
	leaving := l.current
	l.moves = append(l.moves, func() { l.closeFrom(leaving) })
}

// Replace is Pop and then Push. The screen beneath notices nothing.
func (l *Loop) Replace(screen Screen) {
	l.Pop()
	l.Push(screen)
}

// CloseAbove closes every screen above the one that is being updated.
func (l *Loop) CloseAbove() {
	staying := l.current
	l.moves = append(l.moves, func() {
		for slices.Contains(l.stack, staying) && l.top() != staying {
			l.closeFrom(l.top())
		}
	})
}

// Quit closes every screen, and has Run return err.
func (l *Loop) Quit(err error) {
	if !l.quitting {
		l.quitting, l.err = true, err
	}
}

// Top returns the screen that has the keyboard, or nil once the loop has ended.
func (l *Loop) Top() Screen {
	if top := l.top(); top != nil {
		return top.Screen
	}
	return nil
}

func (l *Loop) top() *layer {
	if len(l.stack) == 0 {
		return nil
	}
	return l.stack[len(l.stack)-1]
}

// visible returns the top screen, and those that show through overlays.
func (l *Loop) visible() []*layer {
	for i, layer := range slices.Backward(l.stack) {
		if _, isOverlay := layer.Screen.(Overlay); !isOverlay {
			return l.stack[i:]
		}
	}
	return l.stack
}

func (l *Loop) open(screen Screen) {
	opened := &layer{Screen: screen}
	opened.lifetime, opened.end = context.WithCancel(context.Background())
	l.stack = append(l.stack, opened)
	l.focused = opened
	l.update(opened, Opened{})
}

func (l *Loop) closeFrom(lowest *layer) {
	for slices.Contains(l.stack, lowest) {
		closed := l.top()
		l.stack = slices.Delete(l.stack, len(l.stack)-1, len(l.stack))
		closed.end()
		l.update(closed, Closed{})
	}
}

// rearrange makes the moves that screens have asked for, and those that follow from them.
func (l *Loop) rearrange() {
	for {
		switch {
		case l.quitting && len(l.stack) > 0:
			l.closeFrom(l.stack[0])
		case !l.quitting && len(l.moves) > 0:
			move := l.moves[0]
			l.moves = l.moves[1:]
			move()
			l.needsDraw = true
		case len(l.stack) > 0 && l.focused != l.top():
			l.focused = l.top()
			l.update(l.focused, Uncovered{})
		default:
			return
		}
	}
}
