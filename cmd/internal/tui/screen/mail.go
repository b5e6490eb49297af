package screen

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
)

// mailbox carries messages from any goroutine to the loop's.
type mailbox struct {
	arrived chan struct{}

	mutex   sync.Mutex
	letters []letter
	closed  bool
}

type letter struct {
	message Message
	to      *layer // nil for every screen
}

// workPanic carries a panic to the loop's goroutine, whose caller restores the terminal.
type workPanic string

// Post sends a message to every screen on the stack, the top one first. Any
// goroutine may call it, and it never waits.
func (l *Loop) Post(message Message) { l.mail.add(letter{message: message}) }

// Go does slow work in a goroutine of its own, and gives its result to the
// screen that is being updated. The context ends when that screen closes.
func (l *Loop) Go(work func(context.Context) Message) {
	owner := l.current
	go func() {
		defer func() {
			if problem := recover(); problem != nil {
				l.Post(workPanic(fmt.Sprintf("%v\n\n%s", problem, debug.Stack())))
			}
		}()
		l.mail.add(letter{work(owner.lifetime), owner})
	}()
}

func (l *Loop) deliverMail() {
	for _, letter := range l.mail.take() {
		if problem, panicked := letter.message.(workPanic); panicked {
			panic(string(problem))
		}
		for _, layer := range slices.Backward(slices.Clone(l.stack)) {
			if letter.to == nil || letter.to == layer {
				l.send(layer, letter.message)
			}
		}
	}
}

func (m *mailbox) add(added letter) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.closed {
		return
	}
	m.letters = append(m.letters, added)
	select {
	case m.arrived <- struct{}{}:
	default:
	}
}

func (m *mailbox) take() []letter {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	letters := m.letters
	m.letters = nil
	return letters
}

func (m *mailbox) close() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.closed, m.letters = true, nil
}
