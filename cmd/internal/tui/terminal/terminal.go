// Package terminal shows grids, reports keys with their releases where it can,
// and leaves a terminal as it found it, however the program ends.
//
// There are two drivers for the screen loop. [Local] is the process's own
// terminal, through tcell, and alone knows of signals and job control. [Stream]
// is a terminal at the far end of any link. Each is made of a keyboard, which
// turns bytes into events, and a picture, which turns grids into changed cells.
// An inquiry finds out whether the terminal shows images, which package kitty then places.
package terminal

import (
	"cmp"
	"errors"
	"image"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ErrNoTerminal means that there is nothing to draw on.
var ErrNoTerminal = errors.New("no terminal that can draw")

// The smallest window in which anything is played or watched.
const (
	MinWidth  = 60
	MinHeight = 20
)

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
	Clicked                     // the left button went down, or a finger tapped
	Scrolled                    // the wheel turned a notch: its Key is Up or Down
	Tilted                      // a web page's stick is held one way, or let go
	Interrupted                 // Ctrl-C, or a closed window: the screen loop ends
)

// Event is something that the user did.
type Event struct {
	Kind  Kind
	Key   Key
	Text  rune        // what the key types, with Shift and Caps Lock applied; 0 if nothing
	Paste string      // what was pasted, line breaks and all, up to a limit
	At    image.Point // the cell under the mouse, or how far a stick is tilted, east and south, up to 100
}

// Typed returns the key of a press, a repeat or the wheel, which is what menus act on,
// and no key for any other event.
func (e Event) Typed() Key {
	if e.Kind == KeyPressed || e.Kind == KeyRepeated || e.Kind == Scrolled {
		return e.Key
	}
	return ""
}

// Key names a key, whatever Shift, Ctrl or Caps Lock are doing: one of the
// constants, or the key's character in lower case, such as "w" or ",".
type Key string

// The keys that have no visible character.
const (
	Up        Key = "up"
	Down      Key = "down"
	Left      Key = "left"
	Right     Key = "right"
	Space     Key = "space"
	Enter     Key = "enter"
	Escape    Key = "esc"
	Tab       Key = "tab"
	Backspace Key = "backspace"
	Insert    Key = "insert"
	Delete    Key = "delete"
	Home      Key = "home"
	End       Key = "end"
	PageUp    Key = "pgup"
	PageDown  Key = "pgdn"
)

// NamedKeys lists the keys that have no visible character.
func NamedKeys() []Key {
	return []Key{
		Up, Down, Left, Right, Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
	}
}

// ParseKey returns the key that a name or a character stands for, in any letter case.
func ParseKey(name string) (key Key, ok bool) {
	name = cmp.Or(strings.TrimSpace(name), name)
	if char, size := utf8.DecodeRuneInString(name); size == len(name) {
		key = charKey(char)
		return key, key != ""
	}
	key = Key(strings.ToLower(name))
	return key, slices.Contains(NamedKeys(), key)
}

// charKey returns the key that types a character, or none.
func charKey(char rune) Key {
	switch char {
	case ' ':
		return Space
	case '\r':
		return Enter
	case '\t':
		return Tab
	case '\x1b':
		return Escape
	case '\b', '\x7f':
		return Backspace
	}
	if !unicode.IsPrint(char) || char == utf8.RuneError {
		return ""
	}
	return Key(unicode.ToLower(char))
}
