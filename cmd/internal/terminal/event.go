package terminal

import (
	"time"

	"github.com/gdamore/tcell/v2"
)

// Kind says what happened.
type Kind uint8

// The kinds of event. A terminal that reports no releases cannot tell repeats
// either: there, every repeat is one more KeyPressed.
const (
	Woken       Kind = iota // the channel given to Next fired
	Changed                 // the size or ReportsReleases changed: draw again
	FocusLost               // keys that were down may never report their release
	Resumed                 // back from Ctrl-Z: pause, and draw again
	KeyPressed              // a key went down
	KeyRepeated             // it is still down
	KeyReleased             // it came up
	Pasted                  // text was pasted: it is never keys
)

// Event is something that the user did.
type Event struct {
	Kind  Kind
	Key   Key
	Text  rune   // what the key types, with Shift and Caps Lock applied; 0 if nothing
	Paste string // what was pasted, line breaks and all
}

// Typed returns the key of a press or a repeat, which is what menus act on, and
// no key for any other event.
func (e Event) Typed() Key {
	if e.Kind == KeyPressed || e.Kind == KeyRepeated {
		return e.Key
	}
	return ""
}

// Next waits for an event, or until wake fires; a nil wake never does. Its only
// error is ErrInterrupted, which every later call returns too.
func (t *Terminal) Next(wake <-chan time.Time) (Event, error) {
	for {
		select {
		case <-t.interrupted:
			return Event{}, ErrInterrupted
		default:
		}
		select {
		case <-t.interrupted:
		case <-wake:
			return Event{Kind: Woken}, nil
		case <-t.continued: // stopped from outside, so the shell has reset the terminal
			t.stepOut(func() {})
			return Event{Kind: Resumed}, nil
		case raw := <-t.events:
			if event, ok := t.translate(raw); ok {
				return event, nil
			}
		}
	}
}

func (t *Terminal) translate(raw tcell.Event) (event Event, ok bool) {
	switch raw := raw.(type) {
	case *tcell.EventKey:
		return t.translateKey(classicKey(raw))
	case *keyEvent:
		return t.translateKey(raw)
	case *tcell.EventFocus:
		return Event{Kind: FocusLost}, !raw.Focused
	case *tcell.EventResize:
		t.measure() // these events can overtake each other
		return Event{Kind: Changed}, true
	case *releasesEvent:
		return Event{Kind: Changed}, true
	case *tcell.EventError:
		t.interrupt()
	}
	return Event{}, false
}

func (t *Terminal) translateKey(key *keyEvent) (event Event, ok bool) {
	if key.control && key.Kind == KeyPressed {
		// Not every terminal says which Latin key a Cyrillic one shares its place with.
		switch key.Key {
		case "c", "с":
			t.interrupt()
			return Event{}, false
		case "z", "я":
			t.stepOut(func() { stopJob(t.continued) })
			return Event{Kind: Resumed}, true
		}
	}
	return key.Event, key.Key != ""
}
