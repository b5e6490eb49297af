package terminal

import (
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Windows' virtual keys.
const (
	virtualPageUp = 0x21 // the first of those that move the cursor
	virtualInsert = 0x2d
	virtualKeys   = 256
)

// maxInstantReleases is how many keys in a row may come up as they go down, before releases are no longer believed.
const maxInstantReleases = 2

// console is the state of win32-input-mode, in which Windows sends each key going down or up as
// CSI virtual key ; scan code ; character ; down ; modifiers ; count _. Outside that mode,
// many consoles send a key's character both times.
type console struct {
	down      map[rune]Key // by virtual key, as a release may have another character, or none
	justDown  Key          // in the read that is being decoded
	instants  int          // releases in a row that came with their presses
	surrogate rune         // the first half of a character
	wrapped   []byte       // the start of a sequence that comes as a key for each character
}

// isInUse reports whether any key has come in this form.
func (c *console) isInUse() bool { return c.down != nil }

// decodeConsole reads one such report.
func (d *decoder) decodeConsole(p parameters) {
	c := &d.console
	virtual, char, isDown := p.at(0, 0), p.at(2, 0), p.at(3, 0) != 0
	if isDown && utf16.IsSurrogate(char) {
		whole := utf16.DecodeRune(c.surrogate, char)
		c.surrogate, char = char, whole
		if whole == utf8.RuneError { // the second half is still to come
			return
		}
	}
	switch {
	case !isDown:
		d.releaseConsoleKey(virtual)
	case virtual > 0 && virtual < virtualKeys && !d.pasting:
		d.pressConsoleKey(virtual, char)
	case char != 0: // a paste, an answer or a click, which no key typed
		c.wrapped = decodeTokens(utf8.AppendRune(c.wrapped, char), d.decodeToken)
	}
}

func (d *decoder) pressConsoleKey(virtual, char rune) {
	c, s := &d.console, consoleStroke(virtual, char)
	if s.Key == "" {
		return
	}
	if c.down[virtual] == s.Key && !s.control {
		s.Kind = KeyRepeated
		d.noteHeld(true)
	}
	if c.down == nil {
		c.down = map[rune]Key{}
	}
	c.down[virtual], c.justDown = s.Key, s.Key
	d.emitStroke(s)
}

func (d *decoder) releaseConsoleKey(virtual rune) {
	if key, isDown := d.console.down[virtual]; isDown {
		delete(d.console.down, virtual)
		d.noteHeld(key != d.console.justDown)
		d.emit(Event{Kind: KeyReleased, Key: key})
	}
}

// noteHeld believes releases only if keys stay down for a while. Behind a terminal
// that knows of none, the console makes one up at once for every press.
func (d *decoder) noteHeld(held bool) {
	d.console.instants++
	if held {
		d.console.instants = 0
	}
	d.noteReleases(func() {
		r := &d.releases
		r.reported = held || r.reported && d.console.instants <= maxInstantReleases
		r.seenCharacter = r.reported
	})
}

func consoleStroke(virtual, char rune) stroke {
	switch {
	case char == 0 && virtual >= virtualInsert:
		return press(nth(virtual-virtualInsert, Insert, Delete))
	case char == 0:
		return press(nth(virtual-virtualPageUp, PageUp, PageDown, End, Home, Left, Up, Right, Down))
	}
	s := charStroke(char)
	if s.Text != 0 && 'A' <= virtual && virtual <= 'Z' {
		s.Key = codeKey(char, unicode.ToLower(virtual))
	}
	return s
}
