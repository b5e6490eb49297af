package terminal

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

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
