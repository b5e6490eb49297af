package terminal

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Numbers of the kitty keyboard protocol: https://sw.kovidgoyal.net/kitty/keyboard-protocol/
const (
	flagEventTypes = 0b10
	modifierCtrl   = 0b100
	eventRepeat    = 2
	eventRelease   = 3
	keypadZero     = 57399 // the first of keypadChars, after which come the arrows of the keypad
	keypadChars    = "0123456789./*-+\r=,"
)

// Numbers of other terminals.
const (
	xtermOtherKey = 27 // xterm writes a modified key as CSI 27 ; modifiers ; code ~

	// In application mode, the keypad sends SS3 and a letter for each character.
	applicationLetters = "pqrstuvwxyjklmnoMXE"
	applicationChars   = "0123456789*+,-./\r=5"
)

// stroke is a key as a terminal sent it. One that has no name here, such as Shift, has no Key.
type stroke struct {
	Event
	control bool
}

func press(key Key) stroke { return stroke{Event: Event{Kind: KeyPressed, Key: key}} }

// charStroke reads a character that came by itself.
func charStroke(char rune) stroke {
	s := press(charKey(char))
	switch {
	case char == '\n': // Enter, if typed before the terminal was opened
		s.Key = Enter
	case s.Key == "" && 0 < char && char <= 'z'-'a'+1:
		s.Key, s.control = charKey('a'+char-1), true
	case s.Key != "" && unicode.IsPrint(char):
		s.Text = char
	}
	return s
}

// firstChar takes a byte that is not UTF-8 for Latin-1.
func firstChar(token []byte) rune {
	if char, size := utf8.DecodeRune(token); size > 1 {
		return char
	}
	return rune(token[0])
}

// applicationStroke reads the sequence SS3 final.
func applicationStroke(final byte) stroke {
	if i := strings.IndexByte(applicationLetters, final); i >= 0 {
		return charStroke(rune(applicationChars[i]))
	}
	return press(cursorKey(final))
}

// cursorKey returns the key of a sequence's last letter. rxvt writes it in lower case for Shift.
func cursorKey(final byte) Key {
	place := rune(strings.IndexByte("ABCDHFabcdE", final))
	return nth(place, Up, Down, Right, Left, Home, End, Up, Down, Right, Left, "5")
}

// parameters are those of a key's sequence: fields apart by semicolons, and
// their parts by colons. In full: code:shifted:base ; modifiers:event ; text.
type parameters []string

// at returns a number, or 0 if it was left out.
func (p parameters) at(field, part int) rune {
	if field >= len(p) {
		return 0
	}
	parts := strings.Split(p[field], ":")
	if part >= len(parts) {
		return 0
	}
	number, _ := strconv.ParseInt(parts[part], 10, 32)
	return rune(number)
}

// sequenceStroke reads the sequence CSI parameters final.
func sequenceStroke(p parameters, final byte) stroke {
	s := press(cursorKey(final))
	switch code := p.at(0, 0); {
	case final == '~' && code == xtermOtherKey:
		s = charStroke(p.at(2, 0))
	case final == '~', final == '$', final == '^':
		s.Key = nth(code-1, Home, Insert, Delete, End, PageUp, PageDown, Home, End)
	case final == 'u':
		s.Key, s.Text = codeKey(code, p.at(0, 2)), cmp.Or(p.at(2, 0), p.at(0, 1), code)
	}
	s.control = max(p.at(1, 0)-1, 0)&modifierCtrl != 0
	switch p.at(1, 1) {
	case eventRepeat:
		s.Kind = KeyRepeated
	case eventRelease:
		s.Kind = KeyReleased
	}
	if !unicode.IsPrint(s.Text) {
		s.Text = 0
	}
	return s
}

// codeKey names a key by its own character. One of another alphabet takes the
// Latin letter of its place, if the terminal tells, so that W A S D still work.
func codeKey(code, base rune) Key {
	const chars = rune(len(keypadChars))
	switch pad := code - keypadZero; {
	case 0 <= pad && pad < chars:
		return charKey(rune(keypadChars[pad]))
	case unicode.Is(unicode.Co, code):
		return nth(pad-chars, Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete, "5")
	case base != 0 && unicode.IsLetter(code) && !unicode.Is(unicode.Latin, code):
		return charKey(base)
	}
	return charKey(code)
}

// nth returns one of the keys, or none if n is out of range.
func nth(n rune, keys ...Key) Key {
	if n < 0 || int(n) >= len(keys) {
		return ""
	}
	return keys[n]
}
