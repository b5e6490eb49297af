package terminal

// Kind says what happened.
type Kind uint8

// The kinds of event; the zero Event is none. A terminal that reports no
// releases cannot tell repeats either: there, every repeat is one more KeyPressed.
const (
	Changed     Kind = iota + 1 // the size, the abilities or ReportsReleases changed: draw again
	FocusLost                   // keys that were down may never report their release
	Resumed                     // the program is being stopped, or is back: pause, and draw again
	KeyPressed                  // a key went down
	KeyRepeated                 // it is still down
	KeyReleased                 // it came up
	Pasted                      // text was pasted: it is never keys
	Interrupted                 // Ctrl-C, or a closed window: the screen loop ends
)

// Event is something that the user did.
type Event struct {
	Kind  Kind
	Key   Key
	Text  rune   // what the key types, with Shift and Caps Lock applied; 0 if nothing
	Paste string // what was pasted, line breaks and all, up to a limit
}

// Typed returns the key of a press or a repeat, which is what menus act on, and
// no key for any other event.
func (e Event) Typed() Key {
	if e.Kind == KeyPressed || e.Kind == KeyRepeated {
		return e.Key
	}
	return ""
}
