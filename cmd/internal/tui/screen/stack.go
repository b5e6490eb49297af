package screen

import (
	"context"
	"slices"
	"time"
)

// layer is a screen on the stack.
type layer struct {
	Screen
	wake     time.Time // zero if it wants no tick
	lifetime context.Context
	end      context.CancelFunc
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
