package terminal

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
)

// Numbers of the kitty keyboard protocol: https://sw.kovidgoyal.net/kitty/keyboard-protocol/
const (
	flagEventTypes = 0b10
	modifierCtrl   = 0b100
	eventRepeat    = 2
	eventRelease   = 3
	keypadZero     = 57399 // the first of keypadChars, after which come the arrows of the keypad
	keypadChars    = "0123456789./*-+\r=,"
	xtermOtherKey  = 27 // xterm writes a modified key as CSI 27 ; modifiers ; code ~
)

func grantsReleases(flags string) bool {
	granted, _ := strconv.Atoi(flags)
	return granted&flagEventTypes != 0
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

// kittyKey decodes the sequence CSI params final, or returns nil if it is no
// key's. A key that has no name here, such as Shift, comes back with none.
func kittyKey(params string, final byte) *keyEvent {
	p := parameters(strings.Split(params, ";"))
	key := &keyEvent{Event: Event{Kind: KeyPressed}, control: max(p.at(1, 0)-1, 0)&modifierCtrl != 0}
	switch p.at(1, 1) {
	case eventRepeat:
		key.Kind = KeyRepeated
	case eventRelease:
		key.Kind = KeyReleased
	}

	switch code, cursor := p.at(0, 0), strings.IndexByte("ABCDHFabcd", final); {
	case cursor >= 0:
		key.Key = [...]Key{Up, Down, Right, Left, Home, End, Up, Down, Right, Left}[cursor]
	case final == '~' && code == xtermOtherKey:
		key.Key, key.Text = charKey(p.at(2, 0)), p.at(2, 0)
	case final == '~', final == '$':
		key.Key = nth(code-1, Home, Insert, Delete, End, PageUp, PageDown, Home, End)
	case final == 'u':
		key.Key, key.Text = codeKey(code, p.at(0, 2)), cmp.Or(p.at(2, 0), p.at(0, 1), code)
	default:
		return nil
	}
	if !unicode.IsPrint(key.Text) {
		key.Text = 0
	}
	return key
}

// codeKey names a key by its own character. One of another alphabet takes the
// Latin letter of its place, if the terminal tells, so that W A S D still work.
func codeKey(code, base rune) Key {
	const chars = rune(len(keypadChars))
	switch pad := code - keypadZero; {
	case 0 <= pad && pad < chars:
		return charKey(rune(keypadChars[pad]))
	case unicode.Is(unicode.Co, code):
		return nth(pad-chars, Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete)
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
